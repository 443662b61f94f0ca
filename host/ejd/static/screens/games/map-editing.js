// What both map editors share: opening a map or its draft, saving it, and showing why it was refused.

import { ask, get, post, toast } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { forget, showMistake, submit } from "../../lib/fields.js";
import { say, translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { Drafts, NEW_MAP } from "./drafts.js";
import { chooseMap } from "./maps.js";
import { button } from "./parts.js";

/** @typedef {import("../../lib/fields.js").Path} Path */
/** @typedef {{map: any, revision: string}} MapFile */
/**
 * @typedef {object} Editor
 * @property {() => object} fields the draft, as the fields of a file
 * @property {(field: Path) => Path} locate a file's field, as the path of the editor's box
 * @property {(path: Path) => void} reveal draws the part of the editor that has this box
 * @property {() => void} draw
 */

const CHECK_DELAY_MS = 300;

export const strings = {
  resumed: msg("Your unsaved changes have been restored."),
  copy: msg("These are the older changes. Saving them makes a new map, and leaves the other as it is."),
  older: msg(
    "This browser has unsaved changes, perhaps for an older version of this map, or another map of the same name.",
  ),
  open: msg("Open them"),
  discard: msg("Discard them"),
  sure: msg("Discard your unsaved changes?"),
  notKept: msg("This browser cannot keep a draft. Save the map before you leave."),
  savedAsNew: msg("Saved as a new map, since the file had changed. The next game starts on it."),
};
const t = translator(strings);

/** Loads a map and calls `edit`, again if another draft is opened. Returns the function that stops it.
 * @param {HTMLElement} root @param {string} kind @param {string | null} name null for a new map
 * @param {(session: MapSession) => void} edit */
export function editMap(root, kind, name, edit) {
  let open = true;
  const file = name && get(`/api/maps/${kind}/${encodeURIComponent(name)}`);
  Promise.all([get(`/api/blank-maps/${kind}`), file]).then(([blank, found]) => {
    if (!open || !blank || (name && !found)) return;
    /** @param {string} base */
    function start(base = found?.revision ?? NEW_MAP) {
      render(root);
      edit(new MapSession(kind, name ?? NEW_MAP, blank, found, base, start));
    }
    start();
  });
  return () => {
    open = false;
  };
}

export class MapSession {
  #isKept = true;
  #isRefused = false;
  #checkTimer = 0;

  /** @param {string} kind @param {string} name @param {any} blank @param {MapFile | null} file
   * @param {string} base the revision that the changes began from @param {(base?: string) => void} restart */
  constructor(kind, name, blank, file, base, restart) {
    this.kind = kind;
    this.name = name;
    this.blank = blank;
    this.file = file;
    this.base = base;
    this.restart = restart;
    this.drafts = new Drafts(kind, name);
    /** The draft to go on with, if there is one. */
    this.resumed = this.drafts.all().find((draft) => draft.base === base)?.content;
    this.others = this.drafts.all().filter((draft) => draft.base !== base);
    this.isChanged = Boolean(this.resumed);
    this.form = ["map", kind, name, base];
  }

  /** Stores the draft. After a refusal it also checks the map again, so that the error goes once it is put right.
   * @param {unknown} content @param {Editor} editor */
  keep(content, { fields, locate }) {
    this.isChanged = true;
    this.#isKept = this.drafts.keep(this.base, content);
    clearTimeout(this.#checkTimer);
    if (!this.#isRefused) return;
    const check = () => ask(`/api/map-checks/${this.kind}`, { map: fields() });
    this.#checkTimer = setTimeout(async () => {
      this.#isRefused = !(await submit(this.form, check, { locate, scroll: false }));
    }, CHECK_DELAY_MS);
  }

  /** Whether it was saved. @param {Editor} editor @param {string} confirmation */
  async save({ fields, locate, reveal }, confirmation) {
    clearTimeout(this.#checkTimer);
    if (showMistake(this.form, reveal)) return false;
    const name = this.name || "practice"; // saving the practice map adds a new one
    const send = () =>
      post(`/api/maps/${this.kind}/${encodeURIComponent(name)}`, { map: fields(), base: this.base });
    const show = (/** @type {Path} */ field) => {
      reveal(locate(field));
      return locate(field);
    };
    const saved = await submit(this.form, send, { locate: show });
    this.#isRefused = !saved;
    if (!saved) return false;
    this.#drop(this.base);
    chooseMap(this.kind, saved.name);
    toast([saved.name, "practice"].includes(name) ? confirmation : t("savedAsNew"), { calm: true });
    return true;
  }

  /** Asks first, and says whether the draft was discarded. @param {string} label */
  async discard(label, base = this.base) {
    const hasDraft = this.drafts.all().some((draft) => draft.base === base);
    if (hasDraft && !(await toast(t("sure"), { calm: true, offer: label }))) return false;
    this.#drop(base);
    return true;
  }

  /** Says which changes are on the screen, and offers any others. @param {Editor} editor */
  notices({ draw }) {
    const isOfFile = this.base === (this.file?.revision ?? NEW_MAP);
    const startAgain = async () => (await this.discard(t("discard"))) && this.restart();
    const offer = (/** @type {{base: string}} */ { base }) =>
      notice(
        strings.older,
        button(t("open"), () => this.restart(base)),
        button(t("discard"), async () => (await this.discard(t("discard"), base)) && draw()),
      );
    const notices = [
      this.resumed && notice(isOfFile ? strings.resumed : strings.copy, button(t("discard"), startAgain)),
      isOfFile && this.others.map(offer),
      !this.#isKept && notice(strings.notKept),
    ].flat();
    return notices.some(Boolean) && h(".draft-notices", { key: "notices" }, notices);
  }

  /** @param {string} base */
  #drop(base) {
    this.drafts.drop(base);
    this.others = this.others.filter((draft) => draft.base !== base);
    forget(["map", this.kind, this.name, base]);
  }
}

/** @param {import("../../lib/events.js").Words} words @param {...unknown} buttons */
const notice = (words, ...buttons) => h(".buttons", { role: "status" }, h("p", {}, say(words)), buttons);
