// The foot of the page, and the warnings about the player's data.

import { on } from "../../static/lib/api.js";
import { h, render } from "../../static/lib/dom.js";
import { saveBackup } from "../../static/screens/records/files.js";
import { isBackupDue, noteBackup, noteChange } from "./backup-reminder.js";
import { companionState, setLogbookAside } from "./companion.js";
import { showLicences } from "./licences.js";
import { t } from "./strings.js";
import { transportEvents } from "./transport.js";
import { companion, device } from "./workers.js";

const CHANGES = ["landed", "roll", "changed"];
/** @type {import("../messages.js").StorageState[]} */
const FAULTS = ["refused", "full", "failing"];

const footer = /** @type {HTMLElement} */ (document.getElementById("edition"));
const warnings = /** @type {HTMLElement} */ (document.getElementById("edition-warnings"));

/** Each worker has a database of its own. @type {Map<unknown, import("../messages.js").StorageState>} */
const states = new Map();
/** The address of a logbook's file that will not open. @type {string | null} */
let damagedLogbook = null;
let isPersistent = false;
let seemsPrivate = false;
let isUpdated = false;
let wouldLoseData = false;

const fault = () => FAULTS.find((state) => [...states.values()].includes(state));

export function watchStorage() {
  for (const worker of [device, companion]) {
    worker.on("storage", ({ state }) => {
      states.set(worker, state);
      wouldLoseData = state !== "superseded" && (fault() === "full" || fault() === "failing");
      draw();
    });
  }
  companion.on("failed", ({ logbook }) => {
    damagedLogbook = logbook && URL.createObjectURL(new Blob([logbook]));
    draw();
  });
  transportEvents.addEventListener("backup", () => {
    noteBackup();
    draw();
  });
  on(["language", "companion", "recent"], draw);
  on(CHANGES, () => {
    noteChange();
    wouldLoseData = fault() !== undefined;
    draw();
  });
  // Firefox asks the player, so not before there is something to keep.
  const stop = on(CHANGES, () => {
    stop();
    notePersistence(navigator.storage?.persist?.());
  });
  addEventListener("beforeunload", (event) => wouldLoseData && event.preventDefault());
  draw();
}

/** Asks the browser whether it will keep the data. */
export async function askAboutStorage() {
  seemsPrivate = await isPrivate();
  notePersistence(navigator.storage?.persisted?.());
}

export function offerUpdate() {
  isUpdated = true;
  draw();
}

/** @param {Promise<boolean> | undefined} granted */
async function notePersistence(granted) {
  isPersistent = (await granted?.catch(() => false)) ?? false;
  draw();
}

/** Browsers do not say. But Firefox and Safari have no file system in a private window. */
async function isPrivate() {
  if (location.protocol === "file:" || !navigator.storage?.getDirectory) return false;
  return navigator.storage.getDirectory().then(
    () => false,
    (error) => ["SecurityError", "UnknownError"].includes(error.name),
  );
}

/** @param {string} text @param {...unknown} buttons */
const notice = (text, ...buttons) => h(".notice", {}, h("p", {}, text), buttons);

function backupButton() {
  const onclick = async () => {
    if (await saveBackup()) wouldLoseData = false;
  };
  return h("button.backup", { onclick, disabled: companionState.state !== "ready" }, t("backup"));
}

/** @param {string} href */
function damagedLogbookButtons(href) {
  const saveFile = () => h("a", { href, download: "logbook.sqlite" }).click();
  const beginAnew = () => {
    saveFile();
    damagedLogbook = null;
    setLogbookAside();
  };
  return h(
    ".notice",
    {},
    h("button", { onclick: saveFile }, t("logbook.save")),
    h("button", { onclick: beginAnew }, t("logbook.setAside")),
  );
}

function draw() {
  const dismiss = () => {
    seemsPrivate = false;
    draw();
  };
  render(
    warnings,
    fault() && notice(t(`storage.${fault()}`), backupButton()),
    !fault() && seemsPrivate && notice(t("storage.private"), h("button", { onclick: dismiss }, t("close"))),
    damagedLogbook && damagedLogbookButtons(damagedLogbook),
  );
  const reminds = companionState.state !== "failed" && isBackupDue(); // only a companion can save one
  render(
    footer,
    h("p", {}, reminds && t(isPersistent ? "home.persistent" : "home.erasable")),
    backupButton(),
    h("button.quiet", { onclick: showLicences }, t("licences")),
    isUpdated &&
      !fault() &&
      notice(t("updated"), h("button", { onclick: () => location.reload() }, t("reload"))),
  );
}
