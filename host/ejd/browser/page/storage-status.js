// Says where the player's data lives, and warns when it is not being kept.

import { on } from "../../static/lib/api.js";
import { h, render } from "../../static/lib/dom.js";
import { saveBackup } from "../../static/screens/records/files.js";
import { t } from "./strings.js";
import { hear } from "./worker-channel.js";

const SOMETHING_TO_KEEP = ["roll", "changed"];

const footer = /** @type {HTMLElement} */ (document.getElementById("edition"));
const warnings = /** @type {HTMLElement} */ (document.getElementById("edition-warnings"));
const licences = /** @type {HTMLDialogElement} */ (document.getElementById("licences"));

/** @type {import("../messages.js").Keeping} */
let keeping = "stored";
let persistent = false;
let seemsPrivate = false;
let updated = false;
let notBackedUp = false;

export function watchKeeping() {
  hear("keeping", (message) => {
    keeping = message.keeping;
    notBackedUp = keeping === "full" || keeping === "failing";
    draw();
  });
  on("language", draw);
  on(SOMETHING_TO_KEEP, () => (notBackedUp = keeping !== "stored"));
  // Firefox asks the player, so not before there is something to keep.
  const stop = on(SOMETHING_TO_KEEP, () => {
    stop();
    learn(navigator.storage?.persist?.());
  });
  learn(navigator.storage?.persisted?.());
  isPrivate().then((found) => {
    seemsPrivate = found;
    draw();
  });
  addEventListener(
    "beforeunload",
    (event) => notBackedUp && keeping !== "superseded" && event.preventDefault(),
  );
}

export function offerUpdate() {
  updated = true;
  draw();
}

/** @param {Promise<boolean> | undefined} granted */
async function learn(granted) {
  persistent = (await granted?.catch(() => false)) ?? false;
  draw();
}

/** No browser tells. Firefox and Safari give themselves away, by having no file system in a private window. */
async function isPrivate() {
  if (location.protocol === "file:" || !navigator.storage?.getDirectory) return false;
  return navigator.storage.getDirectory().then(
    () => false,
    (error) => ["SecurityError", "UnknownError"].includes(error.name),
  );
}

function draw() {
  const backUp = async () => {
    if (await saveBackup()) notBackedUp = false;
  };
  const backup = () => h("button.backup", { onclick: backUp }, t("backup"));
  /** @type {(text: string, ...buttons: unknown[]) => Element} */
  const notice = (text, ...buttons) => h(".notice", {}, h("p", {}, text), buttons);
  const dismiss = () => {
    seemsPrivate = false;
    draw();
  };
  const unkept = keeping !== "stored" && keeping !== "superseded";
  render(
    warnings,
    unkept && notice(t(`keeping.${keeping}`), backup()),
    !unkept && seemsPrivate && notice(t("keeping.private"), h("button", { onclick: dismiss }, t("close"))),
  );
  render(
    footer,
    h("p", {}, t(persistent ? "home.persistent" : "home.erasable")),
    backup(),
    h("button.quiet", { onclick: () => licences.showModal() }, t("licences")),
    updated &&
      !unkept &&
      notice(t("updated"), h("button", { onclick: () => location.reload() }, t("reload"))),
  );
  render(licences.querySelector("form") ?? licences, h("button", {}, t("close")));
}
