// Calls into Python one at a time: for a request, for bytes from the port, and whenever a step is due.

const FRAME = /^\{"topic": ?"(lamps|chirp)"/;

export class Turns {
  /** @type {import("../messages.js").FromWorker[]} */
  #said = [];
  /** @type {import("../messages.js").Asking[]} */
  #requests = [];
  /** @type {any} ejd.browser.edition.Edition, while it runs */
  #edition = null;
  #timer = 0;
  #python;
  #module;
  #home;
  #outbox;

  /**
   * @param {import("pyodide").PyodideAPI} python
   * @param {string} home
   * @param {import("./outbox.js").Outbox} outbox
   */
  constructor(python, home, outbox) {
    this.#python = python;
    this.#module = python.pyimport("ejd.browser.edition");
    this.#home = home;
    this.#outbox = outbox;
  }

  open() {
    /** @param {string} json */
    const tell = (json) => void this.#said.push({ kind: "news", json, frame: FRAME.test(json) });
    /** @param {any} bytes */
    const send = (bytes) => void this.#said.push({ kind: "port-write", data: bytes.toJs() });
    this.#turn(() => {
      this.#edition = this.#module.Edition(this.#home, tell, send);
      this.#said.push({ kind: "ready" });
    });
    this.#step();
  }

  /** @param {import("../messages.js").ToWorker} message */
  take(message) {
    if (message.kind === "set-aside" && !this.#edition) {
      this.#turn(() => this.#module.set_logbook_aside(this.#home));
      return this.open();
    }
    if (!this.#edition) return;
    if (message.kind === "request") this.#requests.push(message);
    else if (message.kind === "port-opened") this.#edition.port_opened();
    else if (message.kind === "port-received")
      this.#lend(message.data, (data) => this.#edition.port_received(data));
    else if (message.kind === "port-closed") this.#edition.port_closed(message.refused, message.isLinux);
    this.#answerOne();
    this.#step();
  }

  #nextRequest() {
    return this.#edition
      ? this.#requests.findIndex(({ method, url }) => !this.#edition.must_wait(method, url))
      : -1;
  }

  #answerOne() {
    const index = this.#nextRequest();
    if (index < 0) return;
    const [{ id, method, url, body: asked }] = this.#requests.splice(index, 1);
    this.#turn(() => {
      const reply = this.#lend(asked, (body) => this.#edition.request(method, url, body));
      const [status, headers, body] = reply.toJs({ dict_converter: Object.fromEntries });
      reply.destroy();
      this.#said.push({ kind: "reply", id, status, headers, body });
    });
  }

  #step() {
    clearTimeout(this.#timer);
    if (!this.#edition) return;
    this.#turn(() => {
      const seconds = this.#edition.step();
      const ready = this.#nextRequest() >= 0;
      const wake = () => {
        this.#answerOne();
        this.#step();
      };
      // Work that waited must not start before the landing has been stored and shown.
      this.#timer = setTimeout(
        ready ? () => this.#outbox.emptied().then(wake) : wake,
        ready ? 0 : seconds * 1000,
      );
    });
  }

  /**
   * Python would read a JavaScript array one byte at a time.
   * @param {Uint8Array} bytes
   * @param {(view: unknown) => any} use
   */
  #lend(bytes, use) {
    const view = this.#python.toPy(bytes);
    try {
      return use(view);
    } finally {
      view.destroy();
    }
  }

  /** @param {() => void} work */
  #turn(work) {
    try {
      work();
    } catch (error) {
      this.#said.push(this.#failure(error));
      this.#edition = null;
    }
    this.#outbox.send(this.#said.splice(0));
  }

  /**
   * @param {unknown} error
   * @returns {import("../messages.js").FromWorker}
   */
  #failure(error) {
    const failure = {
      kind: /** @type {const} */ ("failed"),
      words: null,
      detail: String(error),
      logbook: null,
    };
    if (!(error instanceof this.#python.ffi.PythonError)) return failure;
    const [words, logbook] = this.#module.last_failure(this.#home).toJs();
    return { ...failure, words, logbook: logbook ?? null };
  }
}
