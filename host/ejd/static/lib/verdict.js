// Draws verdicts and odds. Their words come with them, from the application.

import { h } from "./dom.js";
import { say, t } from "./i18n.js";

/** @typedef {import("./events.js").Side} Side */
/** @typedef {import("./events.js").Verdict} Verdict */

/** @type {Side[]} */
export const SIDES = ["left", "right"];
export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {string} side @returns {Side} */
export const other = (side) => (side === "left" ? "right" : "left");

/** What was asked: "Ordinary Heike against Yoshitsune". @param {Verdict} verdict */
export const matchup = (verdict) => say(verdict.words.matchup);

/** What the roll did: "Yoshitsune eliminated". @param {Verdict} verdict */
export const outcome = (verdict) => say(verdict.words.outcome);

/** The side that a verdict favours, or null. @param {Verdict} verdict @returns {Side | null} */
export const winner = (verdict) => verdict.words.winner;

/** A line for each assumed rule that these verdicts rest on. @param {...Verdict} verdicts */
export function assumptions(...verdicts) {
  const rules = verdicts.flatMap((verdict) => verdict.words.assumptions.map(say));
  return [...new Set(rules)].map((rule) => h("p.assumption", {}, h("span.tag", {}, t("assumed")), " ", rule));
}

/** The odds of a question and its assumed rules, from its six verdicts. @param {Verdict[]} verdicts */
export const odds = (verdicts) => [oddsList(verdicts), assumptions(...verdicts)];

/** @param {Verdict[]} verdicts */
export function oddsList(verdicts) {
  const row = (/** @type {Verdict} */ first) => {
    /** @type {number[]} */
    const faces = first.faces;
    const pips = FACES.map((face) =>
      h("i", { class: { on: faces.includes(face) } }, faces.includes(face) && face),
    );
    const results = new Set(faces.map((face) => say(verdicts[face - 1].words.result)));
    return h(
      "li",
      { "data-side": winner(first) },
      h("span.pips", { role: "img", "aria-label": t("faces", { faces: faces.join(t("list")) }) }, pips),
      h("span", {}, [...results].join(" / ")),
      h("b", {}, first.odds),
    );
  };
  const firsts = verdicts.filter(({ face, faces }) => face === faces[0]);
  return h("ul.odds", { "aria-label": t("odds") }, firsts.map(row));
}
