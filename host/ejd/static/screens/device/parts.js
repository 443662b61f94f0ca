// What the Device tab's pages share: the state of the connection, and an installation in progress.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Workbench} Workbench */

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

/** @param {NonNullable<Workbench["device"]>} device */
export const answering = (device) => h("p.answering", {}, t("device.connected", device));

/** For a page that needs a device, while there is none. @param {Workbench} bench */
export function noDevice(bench) {
  if (bench.unreachable) return h("section.card", { key: "none" }, h("p", {}, say(bench.unreachable)));
  return h(
    "section.card",
    { key: "none" },
    h("h2", {}, t(bench.problem ? "device.found" : "device.none")),
    h("p", {}, bench.problem ? say(bench.problem) : t("device.plugIn")),
    bench.installable && installOffer(bench),
    h("ejd-connect"),
    !bench.problem && h(".buttons", {}, h("a.button", { href: "#device/new" }, t("device.setUp"))),
  );
}

/** @param {Workbench} bench */
export function installOffer(bench) {
  const wanted = !bench.device || bench.outdated;
  const button = h(
    "button",
    { id: "install", class: { primary: wanted }, onclick: () => post("/api/device/install") },
    t(bench.device ? "install.update" : "install.first"),
  );
  return [h(".buttons", {}, button), h("p.aside", {}, t("install.keeps"))];
}

export function nextSteps() {
  return [
    h("a.button.primary", { href: "#table" }, t("device.play")),
    h("a.button", { href: "#device/checkup" }, t("device.check")),
  ];
}

/** @param {Workbench} bench @param {import("./types.js").Install} install */
export function installation(bench, install) {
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
    now = [trouble(error), h(".buttons", {}, wayForward(bench, install), closeButton("install", "close"))];
  else {
    now = [
      h("h3", { role: "status" }, t("install.done")),
      bench.device && answering(bench.device),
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

/** @param {Workbench} bench @param {import("./types.js").Install} install */
function wayForward(bench, { needs_micropython: board }) {
  if (board) {
    const onclick = () => post("/api/device/install/close");
    return h(
      "a.button.primary",
      { href: `#device/new/${board}/micropython`, onclick },
      t("install.micropython"),
    );
  }
  const onclick = () => post("/api/device/install");
  return bench.installable && h("button.primary", { onclick }, t("install.again"));
}
