// From a blank Pico to a device: pick the board, and follow the steps that this edition needs for it.

import { post, saveLink } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { answering, installation, installOffer, nextSteps, noDevice } from "./parts.js";
import { boardPicture, bootselPicture, dragPicture } from "./pictures.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").DeviceStatus} DeviceStatus */

/** The address is #device/new/BOARD, optionally followed by /erase (delete the Pico's files),
 * /micropython (replace only MicroPython) or /drag (the same, dragged by hand).
 * @param {import("./types.js").Scene} scene */
export function newPicoPage({ status, catalogue, path: [name, way] }) {
  if (status.unreachable) return noDevice(status);
  const board = catalogue.boards.find((each) => each.name === name);
  if (!board) return [updateInstead(status), picker(catalogue.boards, status.writes_drives)];
  const steps =
    status.writes_drives && way !== "drag"
      ? written(status, board, way === "erase")
      : dragged(status, board, board.has_image && !way);
  return [
    h(".buttons", {}, h("h2", {}, board.title), h("a.button.quiet", { href: "#device/new" }, t("new.other"))),
    h("ol.steps", {}, steps),
  ];
}

/** Points the owner of a working Pico to Update, which keeps its files. @param {DeviceStatus} status */
function updateInstead(status) {
  return h("section.card", { key: "working" }, h("h2", {}, t("new.working")), updateLink(status));
}

/** @param {DeviceStatus} status */
function updateLink(status) {
  const link = h(
    "a.button",
    { href: "#device/firmware", class: { primary: status.installable } },
    t("new.update"),
  );
  return [h("p", {}, t(status.installable ? "new.updateThis" : "new.updateKeeps")), h(".buttons", {}, link)];
}

/** @param {Board[]} boards @param {boolean} writesDrives */
function picker(boards, writesDrives) {
  const missing = boards.filter((board) => !board.has_image && !writesDrives).map((board) => board.title);
  const choice = (/** @type {Board} */ board) =>
    h(
      "li",
      {},
      h("a.button", { href: `#device/new/${board.name}` }, boardPicture(board), h("b", {}, board.title)),
    );
  return h(
    "section.card",
    { key: "picker" },
    h("h2", {}, t("new.which")),
    h("ul.boards", {}, boards.map(choice)),
    h("p", {}, t("new.tell")),
    missing.length > 0 && h("p.aside", {}, t("new.missing", { boards: missing.join(", ") })),
  );
}

/** @param {DeviceStatus} status @param {Board} board @param {boolean} erase */
function written(status, board, erase) {
  const install = status.install?.through_drive || status.install?.running ? status.install : undefined;
  const here = `#device/new/${board.name}`;
  const write = () => post("/api/device/install", { board: board.name, erase });
  const toggle = () => location.replace(erase ? here : `${here}/erase`);
  const offer = [
    h(
      "label.tick",
      {},
      h("input", { id: "erase", type: "checkbox", checked: erase, onchange: toggle }),
      t("new.erase"),
    ),
    h("p.aside", {}, t(erase ? "new.erases" : "new.keeps")),
    h(
      ".buttons",
      {},
      h(
        "button.primary",
        { id: "write", onclick: write },
        t(erase ? "new.eraseAndWrite" : "new.writeTo", board),
      ),
      install?.error && h("a.button", { href: `${here}/drag` }, t("new.byHand")),
    ),
  ];
  const ready = install && !install.error && status.device;
  return [
    bootsel(board),
    step(
      "new.write",
      install && (install.running || install.error || ready) && installation(status, install),
      !install?.running && !ready && offer,
    ),
  ];
}

/** @param {DeviceStatus} status @param {Board} board @param {boolean} whole whether the file has the firmware too */
function dragged(status, board, whole) {
  const link = { href: board.micropython, target: "_blank", rel: "noreferrer" };
  const file = whole
    ? saveLink("a.button.primary", `/api/device/images/${board.name}`, t("new.save", board))
    : h("a.button.primary", link, t("new.official", board));
  // The whole image erases the Pico, and so does the official file, in part, on an RP2350.
  const erases = whole || board.chip === "RP2350";
  const offer = [h(".buttons", {}, file), !whole && h("p.aside", {}, t("new.officialFrom"))];
  const works = erases && status.installable;
  return [
    step(
      "new.get",
      !works && [erases && h("p", {}, t("new.blankOnly")), offer],
      erases && updateLink(status),
    ),
    bootsel(board),
    step("new.drag", dragPicture(driveOf(board)), h("p.aside", {}, t("new.dragHelp"))),
    step(whole ? "new.answer" : "new.finish", ending(status)),
  ];
}

/** @param {DeviceStatus} status */
function ending(status) {
  const { install, device, problem } = status;
  if (install && !install.through_drive && (install.running || device || install.error))
    return [installation(status, install), !install.running && !device && h("ejd-connect")];
  if (device)
    return [answering(device), status.outdated ? installOffer(status) : h(".buttons", {}, nextSteps())];
  if (status.installable) return installOffer(status);
  return [h("ejd-connect"), h("p.aside", { role: "status" }, problem ? say(problem) : t("new.waiting"))];
}

/** @param {Board} board */
function bootsel(board) {
  return step(
    "new.bootsel",
    bootselPicture(board),
    h("p.aside", {}, t("new.bootselHelp", { drive: driveOf(board) })),
  );
}

/** @param {Board} board */
const driveOf = (board) => (board.chip === "RP2040" ? "RPI-RP2" : board.chip);

/** @param {string} title @param {...unknown} content */
const step = (title, ...content) => h("li.card", { key: title }, h("h3", {}, t(title)), content);
