import { stdin } from "node:process";
import { json } from "node:stream/consumers";

/** What release/node.py passes to this step. @returns {Promise<any>} */
export function readInput() {
  return json(stdin);
}
