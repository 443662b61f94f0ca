// Boxes that save what is typed in them, or keep it and say beside the box why it was not saved.
// A box has a path, such as ["chart", "practice", "title"]. Its error goes in the `errorLine` whose path is
// the longest start of its own.

import { toast, withRefusalsTo } from "./api.js";
import { batched, h } from "./dom.js";
import { say } from "./i18n.js";
import { msg } from "./messages.js";

/**
 * @typedef {import("./events.js").Words} Words
 * @typedef {(string | number)[]} Path
 * @typedef {{value: any} | {error: Words}} Reading
 *
 * @typedef {object} Behaviour
 * @property {(text: string) => Reading} read
 * @property {(value: any) => unknown} save a request's answer is null if it failed
 * @property {boolean} [live] save at each key, into a draft, rather than when the box is left
 *
 * @typedef {object} Entry text that differs from what is stored
 * @property {string} text
 * @property {string} base what was stored when it was typed
 * @property {"typing" | "reloaded" | "sent" | "refused"} state
 * @property {Words} [error]
 */

const STORAGE_KEY = "typed 1";
const EVENT_DELAY_MS = 1000; // a saved value's event may come after the reply
const RESAVE_WITHIN_MS = 30_000; // after that, text from before a reload waits for Enter
const LEFT_UNSAVED = msg("“{typed}” was not saved.");
const NOT_SAVED = msg("Not saved. Press Enter in the box to try again.");
const EMPTY = msg("This cannot be empty.");
const NOT_A_NUMBER = msg("Type a whole number from {lowest} to {highest}.");

/** Each box as it was last drawn. @type {Map<string, Behaviour & {stored: string}>} */
const drawn = new Map();
/** @type {Map<string, Entry>} */
const entries = loadEntries();
/** Why a whole form was refused, by the box or the part that is at fault. @type {Map<string, Words>} */
const refusals = new Map();
const paintSoon = batched(paint);

/** @param {Path} path */
const keyOf = (path) => path.map((step) => `${encodeURIComponent(step)}/`).join("");

/** A box of text. @param {Path} path @param {string | number | null | undefined} stored
 * @param {Behaviour} behaviour @param {import("./dom.js").Attributes} [attributes] */
export function field(path, stored, behaviour, attributes = {}) {
  const key = keyOf(path);
  drawn.set(key, { ...behaviour, stored: String(stored ?? "") });
  return h("input", {
    autocomplete: "off",
    ...attributes,
    ...marked(path),
    value: stored ?? "",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => type(key, target.value),
    onblur: () => commit(key),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (isEnter(event)) commit(key, { retry: true });
      attributes.onkeydown?.(event);
    },
  });
}

/** Attributes that let a refusal mark a control other than a `field`. @param {Path} path */
export function marked(path) {
  paintSoon();
  return { "data-field": keyOf(path) };
}

/** The place for the errors of the boxes under this path. @param {Path} path */
export function errorLine(path) {
  paintSoon();
  const key = keyOf(path);
  return h("ejd-error", { id: `error/${key}`, "data-path": key, role: "alert" });
}

/** Types into a box for the user, and saves it. @param {HTMLInputElement} box @param {string} text */
export function enterText(box, text) {
  box.value = text;
  type(box.dataset.field ?? "", text);
  commit(box.dataset.field ?? "");
}

/** Safari reports the Enter that confirms Japanese input after composition ends, with key code 229.
 * @param {KeyboardEvent} event */
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** @type {(text: string) => Reading} */
export const anyText = (text) => ({ value: text.trim() });

/** @type {(text: string) => Reading} */
export const someText = (text) => (text.trim() ? anyText(text) : { error: EMPTY });

/** Reads a whole number. An `optional` one may be left empty, which gives null.
 * @param {number} lowest @param {number} highest @returns {(text: string) => Reading} */
export function wholeNumber(lowest, highest, { optional = false } = {}) {
  return (text) => {
    const digits = text.normalize("NFKC").trim();
    if (optional && !digits) return { value: null };
    const value = Number(digits);
    if (/^\d+$/.test(digits) && value >= lowest && value <= highest) return { value };
    const [english, japanese] = NOT_A_NUMBER.map((words) =>
      words.replace("{lowest}", String(lowest)).replace("{highest}", String(highest)),
    );
    return { error: [english, japanese] };
  };
}

/**
 * Sends a whole form. A refusal that names a field is shown at that box, until the box is typed in or the
 * form is sent again. `locate` draws the box if it is hidden, and gives its path within the form.
 * @param {Path} form @param {() => Promise<any>} send
 * @param {{locate?: (field: Path) => Path, scroll?: boolean}} [options]
 */
export async function submit(form, send, { locate = (path) => path, scroll = true } = {}) {
  /** @type {import("./api.js").Refusal | undefined} */
  let refusal;
  const answer = await withRefusalsTo((refused) => {
    if (refused.field) refusal = refused;
    return Boolean(refused.field);
  }, send);
  if (answer || refusal) clearRefusals(form);
  if (refusal?.field) {
    const key = keyOf([...form, ...locate(refusal.field)]);
    refusals.set(key, refusal.cause ?? refusal.words);
    if (scroll) bringIntoView(key);
  }
  return answer;
}

/** Goes to a box of the form whose text was not accepted, and says whether there is one.
 * @param {Path} form @param {(field: Path) => unknown} locate as for `submit` */
export function showMistake(form, locate) {
  const start = keyOf(form);
  for (const [key, { error }] of entries) {
    if (!error || !key.startsWith(start)) continue;
    locate(key.slice(start.length, -1).split("/").map(decodeURIComponent));
    if (!controlAt(key)) continue;
    bringIntoView(key);
    return true;
  }
  return false;
}

/** @param {Path} form */
export function clearRefusals(form) {
  for (const key of refusals.keys()) if (key.startsWith(keyOf(form))) refusals.delete(key);
  paintSoon();
}

/** Drops the errors and the unsaved text under a path. @param {Path} path */
export function forget(path) {
  for (const key of entries.keys()) if (key.startsWith(keyOf(path))) setEntry(key, null);
  clearRefusals(path);
}

/** @param {string} key @param {string} text */
function type(key, text) {
  const box = drawn.get(key);
  if (!box) return;
  const reading = box.read(text);
  // A box that saves when it is left gets no new error in the middle of a word.
  const showsError = "error" in reading && (box.live || entries.get(key)?.error);
  refusals.delete(key);
  setEntry(key, { text, base: box.stored, state: "typing", error: showsError ? reading.error : undefined });
  if (box.live && "value" in reading) box.save(reading.value);
}

/** @param {string} key */
async function commit(key, { retry = false } = {}) {
  const [box, entry] = [drawn.get(key), entries.get(key)];
  if (!box || !entry || entry.state === "sent" || (entry.state === "refused" && !retry)) return;
  if (entry.text === box.stored) return setEntry(key, null);
  const { text } = entry;
  const reading = box.read(text);
  if ("error" in reading) return setEntry(key, { text, base: box.stored, state: "refused", ...reading });
  if (box.live) return setEntry(key, null);

  /** @type {Entry} */
  const sent = { text, base: box.stored, state: "sent" };
  setEntry(key, sent);
  let error = NOT_SAVED;
  const keepCause = (/** @type {import("./api.js").Refusal} */ { cause, words }) => {
    error = cause ?? words;
    return true;
  };
  const answer = await withRefusalsTo(keepCause, () => box.save(reading.value));
  const isLatest = () => (entries.get(key) ?? sent) === sent;
  if (answer !== null) setTimeout(() => isLatest() && setEntry(key, null), EVENT_DELAY_MS);
  else if (isLatest()) setEntry(key, { text, base: drawn.get(key)?.stored ?? "", state: "refused", error });
  if (!controlAt(key)) abandon(key);
}

/** A refused box that leaves the screen takes its error with it, so a toast says it. @param {string} key */
function abandon(key) {
  const entry = entries.get(key);
  if (entry?.state !== "refused" || drawn.get(key)?.live) return;
  const cause = entry.error && entry.error !== NOT_SAVED ? say(entry.error) : "";
  toast(`${say(LEFT_UNSAVED).replace("{typed}", () => entry.text)} ${cause}`);
  setEntry(key, null);
}

/** @param {string} key @param {Entry | null} entry */
function setEntry(key, entry) {
  if (entry) entries.set(key, entry);
  else entries.delete(key);
  paintSoon();
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...entries]));
  } catch {
    // Storage is blocked, so the text lasts only until a reload.
  }
}

/** What was being typed when the page was reloaded. @returns {Map<string, Entry>} */
function loadEntries() {
  try {
    /** @type {[string, Entry][]} */
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
    return new Map(stored.map(([key, entry]) => [key, { ...entry, state: "reloaded" }]));
  } catch {
    return new Map();
  }
}

/** Puts the text, the marks and the errors on the page. It runs after each drawing. */
function paint() {
  for (const [key, entry] of entries) {
    const box = drawn.get(key);
    if (!box || entry.state === "typing") continue;
    if (box.stored !== entry.base) setEntry(key, null);
    else if (entry.state !== "reloaded") continue;
    else if (box.live || performance.now() < RESAVE_WITHIN_MS) commit(key);
    else setEntry(key, { ...entry, state: "refused", error: entry.error ?? NOT_SAVED });
  }
  /** @type {Map<Element | undefined, string[]>} */
  const messages = new Map();
  const errors = new Map(refusals);
  for (const [key, { error }] of entries) if (error) errors.set(key, error);
  for (const [key, error] of errors) {
    const line = lineFor(key);
    // A line that several boxes share names the box.
    const label = line?.dataset.path !== key && controlAt(key)?.getAttribute("aria-label");
    messages.set(line, [...(messages.get(line) ?? []), label ? `${label}: ${say(error)}` : say(error)]);
  }
  for (const line of document.querySelectorAll("ejd-error")) {
    const text = messages.get(line)?.join("\n") ?? "";
    if (line.textContent !== text) line.textContent = text;
  }
  for (const control of document.querySelectorAll("[data-field]")) {
    const key = control.getAttribute("data-field") ?? "";
    if (errors.has(key)) {
      control.setAttribute("aria-invalid", "true");
      control.setAttribute("aria-describedby", lineFor(key)?.id ?? "");
    } else {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    }
    const text = entries.get(key)?.text ?? drawn.get(key)?.stored;
    const isBox = control instanceof HTMLInputElement && text !== undefined;
    if (isBox && control.value !== text) control.value = text;
  }
}

/** @param {string} key @returns {HTMLElement | null} */
const controlAt = (key) => document.querySelector(`[data-field="${key}"]`);

/** @param {string} key */
function lineFor(key) {
  const lines = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("ejd-error")]);
  return lines
    .filter((line) => key.startsWith(line.dataset.path ?? ""))
    .sort((one, another) => another.id.length - one.id.length)[0];
}

/** @param {string} key */
function bringIntoView(key) {
  paint();
  const line = lineFor(key);
  line?.closest("details")?.setAttribute("open", "");
  line?.scrollIntoView({ block: "center" });
  controlAt(key)?.focus({ preventScroll: true });
}

/** @param {Event} event */
function commitOthers({ target }) {
  for (const [key, { state }] of entries) if (state === "typing" && controlAt(key) !== target) commit(key);
}

/** The screen, or a dialog, is going. @param {Event} event */
function onLeave(event) {
  commitOthers(event);
  const { target } = event;
  for (const key of entries.keys())
    if (!(target instanceof Node) || target.contains(controlAt(key))) abandon(key);
}

// A box can be left with no blur: Safari keeps the focus in it when a button is tapped.
addEventListener("click", commitOthers, true);
document.addEventListener("visibilitychange", commitOthers);
addEventListener("hashchange", onLeave);
addEventListener("close", onLeave, true);
