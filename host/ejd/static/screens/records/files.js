// Files in and out, for the Records tab and for the Games tab's own buttons.

import { ask, get, save, saveLink, toast } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

/**
 * @typedef {import("../../lib/events.js").Words} Words
 * @typedef {{game: number | null, summary: Words, details: Words[], conflicts: Words[]}} Imported
 */

/** What the file added; or null, after the player has been told why it was refused.
 * @param {File} file @returns {Promise<Imported | null>} */
export function importFile(file) {
  return ask(`/api/records/import?name=${encodeURIComponent(file.name)}`, file);
}

/** A button that opens the system's file picker. It sets no file types, because an iPhone
 * would then disable our files.
 * @param {string} selector @param {string} label @param {(files: File[]) => unknown} onFiles */
export function filePicker(selector, label, onFiles, disabled = false) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(input.files ?? [])];
    input.value = ""; // So that the same file can be chosen again.
    onFiles(files);
  };
  const onclick = (/** @type {Event} */ event) =>
    /** @type {HTMLElement} */ (event.currentTarget).parentElement?.querySelector("input")?.click();
  return h(
    "span",
    {},
    h(selector, { type: "button", onclick, disabled }, label),
    h("input", { type: "file", hidden: true, onchange }),
  );
}

/** @param {boolean} withSecrets */
export const backupPath = (withSecrets) => `/api/records/backup${withSecrets ? "?with_secrets=1" : ""}`;

/** For a button outside the Records tab. It names any game with secrets that was left out, and offers to
 * include it. Resolves to whether everything was saved. */
export async function saveBackup() {
  if (!(await save(backupPath(false)))) return false;
  /** @type {Words[]} */
  const leftOut = (await get("/api/records"))?.left_out ?? [];
  if (leftOut.length === 0) return true;
  const message = [...leftOut.map(say), t("backup.reported")].join(" ");
  return (await toast(message, { offer: t("backup.again") })) && save(backupPath(true));
}

/** @param {number} number */
export function saveGameButton(number) {
  return saveLink("a.button", `/api/records/games/${number}`, t("game.file"));
}

/** `onGame` gets the game's number here; or null, if the file was a whole backup.
 * @param {(number: number | null) => unknown} onGame */
export function openGameButton(onGame) {
  return filePicker("button", t("game.open"), async ([file]) => {
    const imported = file && (await importFile(file));
    if (!imported) return;
    await onGame(imported.game);
    const { summary, details, conflicts } = imported;
    toast([summary, ...details, ...conflicts].map(say).join(" "), { calm: conflicts.length === 0 });
  });
}
