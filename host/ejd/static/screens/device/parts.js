// What the Device tab's pages share: the state of the connection, and an installation in progress.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").DeviceStatus} DeviceStatus */

/** @param {string} job @param {import("./types.js").Question} question @param {unknown} answer */
export const reply = (job, { id }, answer) => post(`/api/device/${job}/answer`, { id, answer });

/** @param {string} job @param {import("./types.js").Question} question */
export function choices(job, question) {
  return question.choices.map((choice) =>
    h(
      choice === "skip" ? "button.quiet" : "button",
      { key: choice, onclick: () => reply(job, question, choice) },
      t(`answer.${choice}`),
    ),
  );
}

/** @param {string} job @param {string} label */
export function closeButton(job, label) {
  return h("button.quiet", { key: "close", onclick: () => post(`/api/device/${job}/close`) }, t(label));
}

/** @param {import("../../lib/events.js").Words} words */
export const trouble = (words) => h("p.trouble", { role: "alert" }, say(words));

/** @param {NonNullable<DeviceStatus["device"]>} device */
export const answering = (device) => h("p.answering", {}, t("device.connected", device));

/** For a page that needs a device, while there is none. @param {DeviceStatus} status */
export function noDevice(status) {
  if (status.unreachable) return h("section.card", { key: "none" }, h("p", {}, say(status.unreachable)));
  if (status.other_pico) return null; // The header offers it.
  return h(
    "section.card",
    { key: "none" },
    h("h2", {}, t(status.problem ? "device.found" : "device.none")),
    h("p", {}, status.problem ? say(status.problem) : t("device.plugIn")),
    status.installable && installOffer(status),
    h("ejd-connect"),
    !status.problem && h(".buttons", {}, h("a.button", { href: "#device/new" }, t("device.setUp"))),
  );
}

/** @param {DeviceStatus} status */
export function installOffer(status) {
  const wanted = !status.device || status.outdated;
  const button = h(
    "button",
    { id: "install", class: { primary: wanted }, onclick: () => post("/api/device/install") },
    t(status.device ? "install.update" : "install.first"),
  );
  return [h(".buttons", {}, button), h("p.aside", {}, t("install.keeps"))];
}

export function nextSteps() {
  return [
    h("a.button.primary", { href: "#table" }, t("device.play")),
    h("a.button", { href: "#device/checkup" }, t("device.check")),
  ];
}

/** @param {DeviceStatus} status @param {import("./types.js").Install} install */
export function installation(status, install) {
  const { running, question, error } = install;
  const said = h(
    "ul.said",
    {},
    install.said.map((words) => h("li", {}, say(words))),
  );
  let now;
  if (question?.words)
    now = [h("h3", {}, say(question.words)), h(".buttons", {}, choices("install", question))];
  else if (running) now = progress(install);
  else if (error)
    now = [trouble(error), h(".buttons", {}, wayForward(status, install), closeButton("install", "close"))];
  else {
    now = [
      h("h3", { role: "status" }, t("install.done")),
      status.device && answering(status.device),
      h(".buttons", {}, nextSteps(), closeButton("install", "close")),
    ];
  }
  return h(".installation", { id: "installation" }, said, now);
}

/** @param {import("./types.js").Install} install */
function progress({ task, percent, may_stop }) {
  return [
    h("label", {}, h("b", { role: "status" }, `${say(task)}…`), h("progress", { max: 100, value: percent })),
    may_stop ? h(".buttons", {}, closeButton("install", "stop")) : h("p.aside", {}, t("install.keepPlugged")),
  ];
}

/** @param {DeviceStatus} status @param {import("./types.js").Install} install */
function wayForward(status, { needs_micropython: board }) {
  if (board) {
    const onclick = () => post("/api/device/install/close");
    return h(
      "a.button.primary",
      { href: `#device/new/${board}/micropython`, onclick },
      t("install.micropython"),
    );
  }
  const onclick = () => post("/api/device/install");
  return status.installable && h("button.primary", { onclick }, t("install.again"));
}
