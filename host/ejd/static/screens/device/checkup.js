// The check-up: one question at a time, what it has found, and the wiring picture.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { choices, closeButton, noDevice, reply, trouble } from "./parts.js";
import { t } from "./strings.js";
import { wiringPicture } from "./wiring.js";

/** @typedef {import("./types.js").CheckUp} CheckUp */
/** @typedef {import("./types.js").Finding} Finding */

const FACES = [1, 2, 3, 4, 5, 6];

/** The lamps that the builder has marked as lit, for one question. */
let marked = { id: "", lit: new Set(FACES) };
/** The wiring last seen, since the battery's check unplugs the device. @type {Record<string, string> | null} */
let wiring = null;

/** @param {import("./types.js").Scene} scene */
export function checkUpPage({ status, catalogue, redraw }) {
  const { checkup, device } = status;
  wiring = status.settings ?? wiring;
  if (!wiring || !(device || checkup)) return noDevice(status);
  const now = checkup?.running ? asking(checkup, Boolean(device), redraw) : invitation(checkup);
  return h(
    ".checkup",
    {},
    h("section.card", { id: "checkup-now" }, now),
    checkup && checkup.findings.length > 0 && findings(checkup, status.settings),
    h(
      "figure.card",
      { id: "wiring" },
      wiringPicture(catalogue.edge, wiring, checkup),
      h("figcaption.aside", {}, t("wiring")),
    ),
  );
}

/** @param {CheckUp | undefined} ended */
function invitation(ended) {
  const start = () => post("/api/device/checkup");
  return [
    ended?.error && trouble(ended.error),
    ended?.summary ? h("h2", { role: "status" }, say(ended.summary)) : h("p", {}, t("checkup.about")),
    ended?.told && h("p", {}, say(ended.told)),
    h(
      ".buttons",
      {},
      h(
        "button.primary",
        { id: "start-checkup", onclick: start },
        t(ended ? "checkup.again" : "checkup.start"),
      ),
    ),
  ];
}

/** @param {CheckUp} checkup @param {boolean} plugged @param {() => void} redraw */
function asking({ question, told }, plugged, redraw) {
  const stop = closeButton("checkup", "stop");
  const heading = (/** @type {string} */ words) => h("h2", { "aria-live": "polite" }, words);
  if (!question)
    return [heading(t(plugged ? "checkup.working" : "checkup.unplugged")), h(".buttons", {}, stop)];
  if (question.words)
    return [
      told && h("p.told", {}, say(told)),
      heading(say(question.words)),
      h(".buttons", {}, choices("checkup", question), stop),
    ];
  if (marked.id !== question.id)
    marked = { id: question.id, lit: new Set(FACES.filter((face) => face === question.lamp)) };
  const { lit } = marked;
  const lamp = (/** @type {number} */ face) => {
    const onclick = () => {
      if (!lit.delete(face)) lit.add(face);
      redraw();
    };
    return h("button", { "aria-pressed": lit.has(face), "data-repeatable": true, onclick }, face);
  };
  const expected = lit.size === 1 && lit.has(question.lamp ?? 0);
  return [
    heading(t("checkup.lamp", question)),
    h(".seen", {}, FACES.map(lamp)),
    h("p.aside", {}, t("checkup.lampHelp")),
    h(
      ".buttons",
      {},
      h(
        "button.primary",
        { key: "lit", onclick: () => reply("checkup", question, [...lit]) },
        t(expected ? "answer.yes" : "checkup.theseLit"),
      ),
      h("button", { key: "none", onclick: () => reply("checkup", question, []) }, t("checkup.noneLit")),
      choices("checkup", question),
      stop,
    ),
  ];
}

/** @param {CheckUp} checkup @param {Record<string, string> | null} settings */
function findings({ findings: all, running }, settings) {
  const row = (/** @type {Finding} */ { level, words, fix, change, offer }) => {
    const due = Object.entries(change).some(([key, value]) => settings && settings[key] !== value);
    const apply = () => post("/api/device/settings", { changes: change });
    return h(
      "li",
      { "data-level": level },
      h("b", {}, say(words)),
      fix.map((line) => h("p", {}, say(line))),
      offer &&
        !running &&
        settings &&
        (due ? h("button", { onclick: apply }, say(offer)) : h("p", {}, t("settings.saved"))),
    );
  };
  const passed = all.filter(({ level }) => level === "ok");
  return h(
    "section.card",
    { id: "findings" },
    h("ul", {}, all.filter(({ level }) => level !== "ok").map(row)),
    passed.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("checkup.passed", { count: passed.length })),
        h("ul", {}, passed.map(row)),
      ),
  );
}
