// The page's only way to the application: it sends requests, and hands events to listeners.

import "./debounce.js";
import { h } from "./dom.js";
import { say, t } from "./i18n.js";
import { clearToast, toast } from "./toast.js";
import { addressOf, listen, locateStyle, request } from "./transport.js";

export { toast };

/** The newest data of each topic. @type {Record<string, any>} */
export const latest = {};

const SCREEN = crypto.getRandomValues(new Uint32Array(2)).join("-");
const BLOB_LIFE_MS = 600_000;
const RESEND_PAUSES_MS = [100, 400, 1000, 2000];

/** @type {Set<{topics: string[], listener: (data: any) => unknown}>} */
const listeners = new Set();
/** @type {Promise<unknown>} */
let sent = Promise.resolve();
let lastStepId = 0;

/** `field` is the path of the value at fault, and `cause` says what is wrong without that path.
 * @typedef {{words: import("./events.js").Words, field?: (string | number)[], cause?: import("./events.js").Words}} Refusal */
/** @type {((refusal: Refusal) => boolean) | undefined} */
let refusalHandler;

/** Calls `listener(data)` at each event of these topics. Returns the function that stops it.
 * @param {string | string[]} topics @param {(data: any) => unknown} listener @returns {() => void} */
export function on(topics, listener) {
  const entry = { topics: [topics].flat(), listener };
  listeners.add(entry);
  return () => listeners.delete(entry);
}

/** Hands an event to this page's listeners. @param {string} topic @param {unknown} [data] */
export function emit(topic, data) {
  latest[topic] = data;
  for (const entry of [...listeners]) {
    if (!entry.topics.includes(topic) || !listeners.has(entry)) continue;
    try {
      entry.listener(data);
    } catch (error) {
      reportError(error); // the other listeners still get the event
    }
  }
}

/** The JSON answer, or null after showing the player what went wrong.
 * @param {string} path @returns {Promise<any>} */
export async function get(path) {
  return (await fileAt(path))?.json().catch(lostTouch) ?? null;
}

/**
 * As get, for a request that changes something. A `revision` in the body names what the screen showed.
 * If it fails, the menu or tick box whose change sent it shows what is stored again.
 * @param {string} path @param {object | Blob} [body] @returns {Promise<any>}
 */
export function post(path, body = {}) {
  const field = window.event?.type === "change" ? window.event.target : null;
  const answer = ask(path, body);
  answer.then((done) => (done === null ? restore(field) : emit("changed")));
  return answer;
}

/** As post, for a request that stores nothing.
 * They go out in order, so that a release never overtakes its press.
 * @param {string} path @param {object | Blob} [body] @returns {Promise<any>} */
export function ask(path, body = {}) {
  const show = refusalHandler;
  if (!isOnline()) return Promise.resolve(lostTouch());
  const data = body instanceof Blob ? body : JSON.stringify(body);
  // Refused rather than queued, or it might take effect long after the tap.
  const result = sent.then(() => (isOnline() ? deliver(path, data) : lostTouch()));
  sent = result;
  return result.then(async (reply) => {
    if (!reply) return null;
    if (reply.ok) return reply.json().catch(lostTouch);
    return (await confirmsAfter(reply, show)) ? ask(withQuery(path, "confirmed=1"), body) : null;
  });
}

/** Offers `show` the refusal of a request that `send` makes at once. If it returns true, there is no toast.
 * @template Result @param {(refusal: Refusal) => boolean} show @param {() => Result} send */
export function withRefusalsTo(show, send) {
  refusalHandler = show;
  try {
    return send();
  } finally {
    refusalHandler = undefined;
  }
}

/** Sends a step until its reply comes. Its id makes that harmless if only the reply was lost.
 * @param {string} path @param {string | Blob} data @returns {Promise<Response | null>} */
async function deliver(path, data) {
  lastStepId += 1;
  const step = withQuery(path, `step_id=${lastStepId}`);
  const began = performance.now();
  let reply = await wholeReply(step, data);
  for (const pause of RESEND_PAUSES_MS) {
    if (reply) break;
    await new Promise((done) => setTimeout(done, pause));
    reply = await wholeReply(`${step}&resent_after_ms=${Math.ceil(performance.now() - began)}`, data);
  }
  if (!reply) toast(t("server.noReply"));
  return reply;
}

/** Null if the connection failed, even in the middle of the reply.
 * @param {string} path @param {string | Blob} data */
async function wholeReply(path, data) {
  try {
    const response = await send("POST", path, data);
    return new Response(await response.arrayBuffer(), { status: response.status });
  } catch {
    return null;
  }
}

const isOnline = () => (latest.server ?? "online") === "online";

/** The text that a route gives; null if it was refused. @param {string} path */
export async function getText(path) {
  return (await fileAt(path))?.text() ?? null;
}

/** Saves the file that a route gives, and says whether it did. @param {string} path */
export async function save(path) {
  const response = await fileAt(path);
  const name = /filename\*=UTF-8''(.+)/.exec(response?.headers.get("Content-Disposition") ?? "")?.[1];
  if (response)
    h("a", { href: await blobAddress(response), download: decodeURIComponent(name ?? "") }).click();
  return response !== null;
}

/** A link that saves a route's file. @param {string} selector @param {string} path @param {string} label */
export function saveLink(selector, path, label) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    save(path);
  };
  return h(selector, { href: addressOf(path) ?? "#", onclick }, label);
}

/** A link that shows a route's file in a new tab.
 * @param {string} selector @param {string} path @param {string} label */
export function showLink(selector, path, label) {
  const href = addressOf(path);
  const onclick = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const tab = open(""); // A browser allows a new tab only during the tap, not after the request.
    if (!tab) return save(path);
    const response = await fileAt(path);
    return response ? tab.location.replace(await blobAddress(response)) : tab.close();
  };
  return h(selector, href ? { href, target: "_blank" } : { href: "#", onclick }, label);
}

/** Resolves once a style sheet under static/ applies, or proves to be absent. @param {string} path */
export async function loadStyle(path) {
  const href = await locateStyle(path);
  return new Promise((done) => {
    const link = { rel: "stylesheet", href, "data-path": path, onload: done, onerror: done };
    document.head.append(h("link", link));
  });
}

export function connect() {
  on("word", ({ words, but_to }) => but_to !== SCREEN && toast(say(words), { calm: true }));
  const onState = (/** @type {string} */ state) => {
    if (state === latest.server) return;
    if (state === "online") clearToast("lost touch");
    emit("server", state);
  };
  listen(emit, onState, SCREEN);
}

/** @param {string} path @param {string} query */
const withQuery = (path, query) => `${path}${path.includes("?") ? "&" : "?"}${query}`;

/** @param {string} method @param {string} path @param {string | Blob} [body] */
const send = (method, path, body) => request(method, withQuery(path, `screen=${SCREEN}`), body);

/** @param {string} path @returns {Promise<Response | null>} */
async function fileAt(path) {
  const response = await send("GET", path).catch(lostTouch);
  if (!response || response.ok) return response;
  return (await confirmsAfter(response)) ? fileAt(withQuery(path, "confirmed=1")) : null;
}

/** Shows why a request was refused. True if it needs a confirmation, and the player gives it.
 * @param {Response} refusal @param {typeof refusalHandler} [show] */
async function confirmsAfter(refusal, show) {
  const { words, can_confirm, button, field, cause } = await refusal.json().catch(() => ({}));
  if (can_confirm) return toast(say(words), { calm: true, offer: say(button) });
  if (words && show?.({ words, field, cause })) return false;
  toast(words ? say(words) : t("server.fault", { status: refusal.status }));
  return false;
}

function lostTouch() {
  toast(t("server.notDone"), { kind: "lost touch" });
  return null;
}

/** @param {Response} response */
async function blobAddress(response) {
  const address = URL.createObjectURL(await response.blob());
  setTimeout(() => URL.revokeObjectURL(address), BLOB_LIFE_MS);
  return address;
}

/** Resets a field to its attributes, which hold the stored value from the last drawing. @param {EventTarget | null} field */
function restore(field) {
  if (field instanceof HTMLSelectElement) {
    field.selectedIndex = Math.max(
      0,
      [...field.options].findIndex((option) => option.defaultSelected),
    );
  } else if (field instanceof HTMLInputElement) {
    const group = field.type === "radio" ? document.getElementsByName(field.name) : [field];
    for (const box of group) if (box instanceof HTMLInputElement) box.checked = box.defaultChecked;
  }
}
