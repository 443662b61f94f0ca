// The page's two workers: the device, on MicroPython, and the companion, on Pyodide.

/** @typedef {import("../messages.js").FromWorker} FromWorker */

/** @template Message what it can be sent */
class WorkerChannel {
  /** @type {Map<string, ((message: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Worker | null} */
  #worker = null;
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {BlobPart} script */
  start(script) {
    this.stop();
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#worker = new Worker(address, { name: this.#name });
    this.#worker.onmessage = ({ data }) => {
      for (const message of data) this.#dispatch(message);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message);
    };
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** Reports a failure that the worker cannot report itself. @param {unknown} error */
  fail(error) {
    this.#dispatch({ kind: "failed", words: null, detail: String(error), logbook: null });
  }

  /**
   * @template {FromWorker["kind"]} Kind
   * @param {Kind} kind
   * @param {(message: Extract<FromWorker, {kind: Kind}>) => void} listener
   */
  on(kind, listener) {
    this.#listeners.set(kind, [...(this.#listeners.get(kind) ?? []), listener]);
  }

  /** @param {Message} message @param {Transferable[]} transferred */
  send(message, transferred = []) {
    this.#worker?.postMessage(message, transferred);
  }

  /** @param {FromWorker} message */
  #dispatch(message) {
    for (const listener of this.#listeners.get(message.kind) ?? []) listener(message);
  }
}

/** @type {WorkerChannel<import("../messages.js").ToDevice>} */
export const device = new WorkerChannel("device");
/** @type {WorkerChannel<import("../messages.js").ToCompanion>} */
export const companion = new WorkerChannel("companion");

device.on("serial", (message) => companion.send(message));
companion.on("serial", (message) => device.send(message));
companion.on("push", (message) => device.send(message));
