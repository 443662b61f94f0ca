// Takes the place of static/transport.js: requests go to Python in the worker, and news comes from it.

import statics from "built:statics";
import { hear, tell } from "./worker-channel.js";

/** @type {Map<number, (response: Response) => void>} */
const waiting = new Map();
/** @type {Map<string, string>} */
const located = new Map();
let asked = 0;

/** @type {typeof import("../../static/lib/transport.js").locate} */
export function locate(path) {
  const [type, text] = statics[path] ?? ["text/plain", ""];
  if (!located.has(path)) {
    const content = /^text|svg/.test(type) ? text : Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
    located.set(path, URL.createObjectURL(new Blob([content], { type })));
  }
  return /** @type {string} */ (located.get(path));
}

/** @type {typeof import("../../static/lib/transport.js").addressOf} */
export const addressOf = () => null;

/** @type {typeof import("../../static/lib/transport.js").request} */
export async function request(method, url, content = "") {
  const body =
    typeof content === "string"
      ? new TextEncoder().encode(content)
      : new Uint8Array(await content.arrayBuffer());
  const id = ++asked;
  tell({ kind: "request", id, method, url, body }, [body.buffer]);
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @type {typeof import("../../static/lib/transport.js").listen} */
export function listen(onEvent, onState) {
  hear("ready", () => onState("online"));
  hear("news", ({ json }) => {
    const { topic, data } = JSON.parse(json);
    if (topic !== "pulse") onEvent(topic, data);
  });
}

hear("reply", ({ id, status, headers, body }) => {
  waiting.get(id)?.(new Response(body, { status, headers }));
  waiting.delete(id);
});
