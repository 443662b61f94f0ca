// The user's files in IndexedDB. One transaction holds all of a write, so a crash leaves all of it or none.

import { BLOCK } from "./mirror.js";

const FORMAT = 1;
const STORES = ["sizes", "blocks", "owner"];

/** Another tab has opened the store since this one did, and may have changed it. */
export class Superseded extends Error {}
/** The browser has erased the store since this tab opened it. */
export class Erased extends Error {}

export class Store {
  #owner = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {string | undefined} */
  #predecessor;
  #anew = false;
  /** @type {IDBDatabase | null} */
  #database = null;
  #name;

  /** @param {string} name of the database */
  constructor(name) {
    this.#name = name;
  }

  /** Takes the store from any tab that has it, and returns its files. */
  async claim() {
    // A store that is full can still be read. It is then taken by the first write that succeeds.
    return this.#read("readwrite").catch(() => this.#read("readonly"));
  }

  /** @param {IDBTransactionMode} mode */
  async #read(mode) {
    const transaction = await this.#begin(mode);
    const [sizes, blocks, owner] = STORES.map((name) => transaction.objectStore(name));
    const last = owner.get("owner");
    if (mode === "readwrite") owner.put(this.#owner, "owner");
    const reads = [sizes.getAllKeys(), sizes.getAll(), blocks.getAllKeys(), blocks.getAll()];
    await ended(transaction);
    this.#predecessor = mode === "readonly" ? last.result : undefined;
    const [paths, lengths, places, contents] = reads.map((read) => read.result);
    /** @type {Map<string, Uint8Array>} */
    const files = new Map(paths.map((path, row) => [path, new Uint8Array(lengths[row])]));
    for (const [row, [path, index]] of places.entries()) {
      const file = files.get(path);
      file?.set(contents[row].subarray(0, file.length - index * BLOCK), index * BLOCK);
    }
    return files;
  }

  /** The next write holds every file, so it may go into an empty store. */
  beginAnew() {
    this.#anew = true;
  }

  /** @param {import("./mirror.js").Change[]} changes */
  async write(changes) {
    try {
      await this.#write(changes);
    } catch (error) {
      if (error instanceof Superseded || error instanceof Erased) throw error;
      // A phone drops the connection of a page that was in the background.
      this.#database?.close();
      this.#database = null;
      await this.#write(changes);
    }
  }

  /** @param {import("./mirror.js").Change[]} changes */
  async #write(changes) {
    const transaction = await this.#begin("readwrite");
    const [sizes, blocks, owner] = STORES.map((name) => transaction.objectStore(name));
    const end = ended(transaction);
    /** @type {unknown} */
    let refusal = null;
    const asked = owner.get("owner");
    asked.onsuccess = () => {
      try {
        if (!asked.result && !this.#anew) throw new Erased();
        if (asked.result && ![this.#owner, this.#predecessor].includes(asked.result)) throw new Superseded();
        owner.put(this.#owner, "owner");
        for (const { path, size, blocks: changed } of changes) {
          blocks.delete(IDBKeyRange.bound([path, Math.ceil((size ?? 0) / BLOCK)], [path, Infinity]));
          for (const [index, data] of changed) blocks.put(data, [path, index]);
          if (size === null) sizes.delete(path);
          else sizes.put(size, path);
        }
      } catch (error) {
        refusal = error;
        transaction.abort();
      }
    };
    await end.catch((error) => Promise.reject(refusal ?? error));
    this.#anew = false;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    this.#database ??= await open(this.#name);
    return this.#database.transaction(STORES, mode, { durability: "strict" });
  }
}

/** @param {string} database @returns {Promise<IDBDatabase>} */
function open(database) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(database, FORMAT);
    opening.onupgradeneeded = () => {
      for (const name of STORES) opening.result.createObjectStore(name);
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  });
}

/** @param {IDBTransaction} transaction */
function ended(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
