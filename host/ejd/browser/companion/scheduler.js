// Calls into the application: for a request, for bytes from a device, and whenever a step is due.

import { failure } from "../storage/outbox.js";

/** @typedef {import("../messages.js").FromWorker} Message */

// A larger reply goes as a Blob, since the page's thread would copy bytes and hold up the running light.
const LARGE_BYTES = 250_000;

export class Scheduler {
  /** What the current call has produced. @type {Message[]} */
  #messages = [];
  /** @type {any} ejd.browser.edition.Edition, while it runs */
  #edition = null;
  #isReady = false;
  #timer = 0;
  #python;
  #module;
  #home;
  #outbox;
  #loadPart;

  /**
   * @param {import("pyodide").PyodideAPI} python
   * @param {string} home
   * @param {import("../storage/outbox.js").Outbox} outbox
   * @param {(part: string) => Promise<void>} loadPart
   */
  constructor(python, home, outbox, loadPart) {
    this.#python = python;
    this.#module = python.pyimport("ejd.browser.edition");
    this.#module.after_snapshot();
    this.#home = home;
    this.#outbox = outbox;
    this.#loadPart = loadPart;
  }

  open() {
    /** @param {Message} message */
    const queue = (message) => void this.#messages.push(message);
    this.#isReady = false;
    this.#call(() => {
      this.#edition = this.#module.Edition(
        this.#home,
        (/** @type {string} */ json) => queue({ kind: "event", json }),
        (/** @type {any} */ bytes) => queue({ kind: "port-write", data: bytes.toJs() }),
        (/** @type {string} */ text) => queue({ kind: "serial", text }),
        (/** @type {string} */ side, /** @type {boolean} */ down) => queue({ kind: "push", side, down }),
      );
    });
    this.#step();
  }

  /** @param {import("../messages.js").ToCompanion} message */
  receive(message) {
    if (message.kind === "set-aside" && !this.#edition) {
      this.#call(() => this.#module.set_logbook_aside(this.#home));
      return this.open();
    }
    if (!this.#edition) return;
    if (message.kind === "request") this.#call(() => this.#answer(message));
    else if (message.kind === "serial") this.#edition.serial_received(message.text);
    else if (message.kind === "port-opened") this.#edition.port_opened();
    else if (message.kind === "port-received")
      this.#withView(message.data, (data) => this.#edition.port_received(data));
    else if (message.kind === "port-closed") this.#edition.port_closed(message.refused, message.isLinux);
    this.#step();
  }

  /** @param {import("../messages.js").ApiRequest} request */
  #answer(request) {
    const { id, method, url } = request;
    const result = this.#withView(request.body, (body) => this.#edition.request(method, url, body));
    if (typeof result !== "string") return this.#reply(id, result);
    // It needs the part of that name. Other requests are answered meanwhile.
    this.#loadPart(result).then(
      () => {
        this.#module.part_loaded(result);
        this.receive(request);
      },
      () => this.#call(() => this.#reply(id, this.#module.part_unavailable())),
    );
  }

  /** @param {number} id @param {any} reply a Python tuple */
  #reply(id, reply) {
    const [status, headers, bytes] = reply.toJs({ dict_converter: Object.fromEntries });
    reply.destroy();
    const body = bytes.length > LARGE_BYTES ? new Blob([bytes]) : bytes;
    this.#messages.push({ kind: "reply", id, status, headers, body });
  }

  #step() {
    clearTimeout(this.#timer);
    if (!this.#edition) return;
    this.#call(() => {
      const seconds = this.#edition.step();
      this.#timer = setTimeout(() => this.#step(), seconds * 1000);
      if (this.#isReady || !this.#edition.is_ready) return;
      this.#isReady = true;
      this.#messages.push({ kind: "ready" });
    });
  }

  /**
   * Python would read a JavaScript array one byte at a time.
   * @param {Uint8Array} bytes
   * @param {(view: unknown) => any} use
   */
  #withView(bytes, use) {
    const view = this.#python.toPy(bytes);
    try {
      return use(view);
    } finally {
      view.destroy();
    }
  }

  /** @param {() => void} work */
  #call(work) {
    try {
      work();
    } catch (error) {
      this.#messages.push(this.#failure(error));
      this.#edition = null;
    }
    this.#outbox.send(this.#messages.splice(0));
  }

  /** @param {unknown} error @returns {Message} */
  #failure(error) {
    if (!(error instanceof this.#python.ffi.PythonError)) return failure(error);
    const [words, logbook] = this.#module.last_failure(this.#home).toJs();
    return { ...failure(error), words, logbook: logbook ?? null };
  }
}
