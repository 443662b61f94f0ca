// The page's end of the line to the worker.

/** @typedef {import("../messages.js").FromWorker} FromWorker */

/** @type {Map<string, ((message: any) => void)[]>} */
const listeners = new Map();
/** @type {Worker | null} */
let worker = null;

/**
 * @template {FromWorker["kind"]} Kind
 * @param {Kind} kind
 * @param {(message: Extract<FromWorker, {kind: Kind}>) => void} listener
 */
export function hear(kind, listener) {
  listeners.set(kind, [...(listeners.get(kind) ?? []), listener]);
}

/**
 * @param {import("../messages.js").ToWorker} message
 * @param {Transferable[]} handedOver
 */
export function tell(message, handedOver = []) {
  worker?.postMessage(message, handedOver);
}

/** @param {Blob} script */
export function startWorker(script) {
  worker = new Worker(URL.createObjectURL(script));
  worker.onmessage = ({ data }) => data.forEach(pass);
  worker.onerror = ({ message }) => pass({ kind: "failed", words: null, detail: message, logbook: null });
}

export function stopWorker() {
  worker?.terminate();
  worker = null;
}

/** @param {FromWorker} message */
function pass(message) {
  for (const listener of listeners.get(message.kind) ?? []) listener(message);
}
