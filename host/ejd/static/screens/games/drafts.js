// Unsaved changes to maps, in this browser's storage. A draft names the revision of the file that it began from.

import { preference, setPreference } from "../../lib/preferences.js";

/** @typedef {{base: string, content: any}} Draft */

export const NEW_MAP = ""; // as a name and as a base
const UNKNOWN_BASE = "unknown";

export class Drafts {
  /** @param {string} kind the game's name in map files @param {string} name */
  constructor(kind, name) {
    this.key = `drafts 2 ${kind} ${name}`;
    this.photoKey = `photo 1 ${kind} ${name}`;
    // Version 1 held one draft, with no base.
    this.oldKey = kind === "ohama" ? `ohama-scenario ${name || null}` : `draft 1 ${kind} ${name}`;
    this.oldBase = name === NEW_MAP ? NEW_MAP : UNKNOWN_BASE;
  }

  /** At most one for each base. @returns {Draft[]} */
  all() {
    /** @type {Draft[]} */
    const drafts = parsed(this.key) ?? [];
    const content = !drafts.some(({ base }) => base === this.oldBase) && parsed(this.oldKey);
    return content ? [...drafts, { base: this.oldBase, content }] : drafts;
  }

  /** False if the browser would not store it. @param {string} base @param {unknown} content */
  keep(base, content) {
    return this.#store([...this.#besides(base), { base, content }]);
  }

  /** @param {string} base */
  drop(base) {
    this.#store(this.#besides(base));
  }

  dropAll() {
    this.#store([]);
  }

  /** @param {string} base */
  #besides(base) {
    return this.all().filter((draft) => draft.base !== base);
  }

  /** @param {Draft[]} drafts */
  #store(drafts) {
    const isStored = setPreference(this.key, drafts.length ? JSON.stringify(drafts) : "");
    if (isStored || !drafts.length) setPreference(this.oldKey, "");
    if (!drafts.length) setPreference(this.photoKey, "");
    return isStored;
  }
}

/** @param {string} key */
const parsed = (key) => JSON.parse(preference(key) || "null");
