import { stdin } from "node:process";
import { json } from "node:stream/consumers";

/** What release/node.py asks of this step. @returns {Promise<any>} */
export function order() {
  return json(stdin);
}
