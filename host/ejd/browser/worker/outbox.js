// Stored before shown: what Python has to say waits here until what it wrote meanwhile is on the disk.

import { Erased, Superseded } from "./store.js";

const RETRY_MS = 5000;

/** @typedef {import("../messages.js").FromWorker} Message */

export class Outbox {
  /** @type {Message[]} */
  #held = [];
  /** @type {import("./mirror.js").Change[]} */
  #unsaved = [];
  #writing = false;
  #superseded = false;
  /** @type {import("../messages.js").Keeping} */
  #keeping = "stored";
  #retry = 0;
  #flushed = Promise.resolve();
  #store;
  #mirror;
  #post;

  /**
   * @param {import("./store.js").Store | null} store null where the browser allows none
   * @param {import("./mirror.js").Mirror} mirror
   * @param {(messages: Message[]) => void} post
   */
  constructor(store, mirror, post) {
    this.#store = store;
    this.#mirror = mirror;
    this.#post = post;
  }

  /**
   * Takes what one call into Python had to say.
   * @param {Message[]} messages
   */
  send(messages) {
    const changes = this.#mirror.changes();
    if (this.#superseded) return;
    if (!this.#store || (changes.length === 0 && !this.#writing)) {
      if (messages.length > 0) this.#post(messages);
      return;
    }
    // The running light tells of nothing stored, so an earlier write does not hold it up.
    const frames =
      changes.length > 0 ? [] : messages.filter((message) => "frame" in message && message.frame);
    if (frames.length > 0) this.#post(frames);
    this.#held.push(...messages.filter((message) => !frames.includes(message)));
    this.#unsaved.push(...changes);
    this.#flush(this.#store);
  }

  /** Resolves once nothing is held. A write cannot finish while Python has the thread. */
  emptied() {
    return this.#flushed;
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
      const keeping = await this.#write(store);
      if (keeping !== this.#keeping) this.#post([{ kind: "keeping", keeping }]);
      this.#keeping = keeping;
      this.#superseded = keeping === "superseded";
      // After a failure, play goes on from memory under a warning, and a backup still holds everything.
      if (!this.#superseded) this.#post(messages);
    } while (this.#held.length > 0 || (this.#keeping === "stored" && this.#unsaved.length > 0));
    this.#writing = false;
    if (this.#unsaved.length > 0 && !this.#superseded) {
      this.#retry = setTimeout(() => this.#flush(store), RETRY_MS);
    }
  }

  /**
   * @param {import("./store.js").Store} store
   * @returns {Promise<import("../messages.js").Keeping>}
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
