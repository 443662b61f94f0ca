// Holds a worker's messages to the page until the files that Python wrote with them are stored.

import { Erased, Superseded } from "./store.js";

const RETRY_MS = 5000;

/** @typedef {import("../messages.js").FromWorker} Message */

/** @param {Message[]} messages */
export function post(messages) {
  if (messages.length > 0) postMessage(messages);
}

/** @param {unknown} error @returns {import("../messages.js").Failure} */
export function failure(error) {
  return { kind: "failed", words: null, detail: String(error), logbook: null };
}

export class Outbox {
  /** @type {Message[]} */
  #held = [];
  /** @type {import("./mirror.js").Change[]} */
  #unsaved = [];
  #writing = false;
  #superseded = false;
  /** @type {import("../messages.js").StorageState} */
  #state = "stored";
  #retry = 0;
  #flushed = Promise.resolve();
  #store;
  #mirror;

  /**
   * @param {import("./store.js").Store | null} store null where the browser allows none
   * @param {import("./mirror.js").Mirror} mirror
   */
  constructor(store, mirror) {
    this.#store = store;
    this.#mirror = mirror;
  }

  /**
   * Takes the messages of one call into Python. Resolves once they are posted.
   * @param {Message[]} messages
   */
  async send(messages) {
    const changes = this.#mirror.changes();
    if (this.#superseded) return;
    if (!this.#store || (changes.length === 0 && !this.#writing)) return post(messages);
    this.#held.push(...messages);
    this.#unsaved.push(...changes);
    this.#flush(this.#store);
    await this.#flushed;
  }

  /** @param {import("./store.js").Store} store */
  #flush(store) {
    if (!this.#writing) this.#flushed = this.#writeAndPost(store);
  }

  /** @param {import("./store.js").Store} store */
  async #writeAndPost(store) {
    this.#writing = true;
    clearTimeout(this.#retry);
    do {
      const messages = this.#held.splice(0);
      const state = await this.#write(store);
      if (state !== this.#state) post([{ kind: "storage", state }]);
      this.#state = state;
      this.#superseded = state === "superseded";
      // After a failure, play goes on from memory under a warning, and a backup still holds everything.
      if (!this.#superseded) post(messages);
    } while (this.#held.length > 0 || (this.#state === "stored" && this.#unsaved.length > 0));
    this.#writing = false;
    if (this.#unsaved.length > 0 && !this.#superseded) {
      this.#retry = setTimeout(() => this.#flush(store), RETRY_MS);
    }
  }

  /**
   * @param {import("./store.js").Store} store
   * @returns {Promise<import("../messages.js").StorageState>}
   */
  async #write(store) {
    const changes = this.#unsaved.splice(0);
    try {
      if (changes.length > 0) await store.write(changes);
      return "stored";
    } catch (error) {
      this.#unsaved.unshift(...changes);
      if (error instanceof Superseded) return "superseded";
      if (!(error instanceof Erased)) return Object(error).name === "QuotaExceededError" ? "full" : "failing";
      this.#unsaved = this.#mirror.everything();
      store.beginAnew();
      return this.#write(store);
    }
  }
}
