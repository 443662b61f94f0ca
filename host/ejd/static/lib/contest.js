// A contest of totals on the panel: each side's keys for its strengths, and the bonuses over the lamps.

import { h } from "./dom.js";
import { named, t } from "./i18n.js";
import { SIDES } from "./verdict.js";

/**
 * @typedef {import("../screens/charts/chart.js").Chart} Chart
 * @typedef {import("../screens/charts/chart.js").Contest} Contest
 * @typedef {import("../screens/charts/chart.js").Pairing} Pairing
 * @typedef {import("./events.js").Side} Side
 */

// Taps add up, so a larger strength is two of them. The last key is a penalty, such as for a river.
const KEYS = [1, 2, 3, 4, 5, 6, -1];

/** @param {Pairing} pairing @param {Side} side */
export const strengthsOf = (pairing, side) => (pairing.contest && pairing[`${side}_strengths`]) || [];

/** @param {number[]} strengths */
export const total = (strengths) => strengths.reduce((sum, strength) => sum + strength, 0);

/** @param {number[]} strengths */
const sum = (strengths) => strengths.join("+").replaceAll("+-", "-").replaceAll("-", "−");

/** A key counts a piece. A tap on a counted piece, which also gives its `index`, takes it out again.
 * @param {Chart} chart @param {Pairing} picked
 * @param {(side: Side, strength: number, index?: number) => unknown} onStrength */
export function strengthKeys(chart, picked, onStrength) {
  const keys = (/** @type {Side} */ side) =>
    h(
      ".strength-keys",
      { "data-side": side, role: "group", "aria-label": t("strengthOf", { force: named(chart[side]) }) },
      KEYS.map((strength) =>
        h(
          "button",
          { "data-repeatable": true, onclick: () => onStrength(side, strength) },
          h("small", { "aria-hidden": true }, named(chart[side])),
          sum([strength]),
        ),
      ),
    );
  const pieces = (/** @type {Side} */ side) =>
    h(
      ".pieces",
      { "data-side": side },
      strengthsOf(picked, side).map((strength, index, all) => {
        const label = t("strength.remove", { force: named(chart[side]), strength: sum([strength]) });
        // A new key at each change, so that a double tap does not also remove the piece that moves up.
        const key = `${index} of ${all.length}`;
        const onclick = () => onStrength(side, strength, index);
        return h("button", { key, "aria-label": label, onclick }, sum([strength]), h("i", {}, "✕"));
      }),
    );
  return h(".strengths", { key: "strengths" }, SIDES.map(keys), h(".counted", {}, SIDES.map(pieces)));
}

/**
 * `face` is the marked column.
 * @param {Chart} chart @param {Contest} contest
 * @param {{picked: Pairing, face: number | null, onChoose: () => unknown,
 *   onClear: (side: Side) => unknown}} state
 */
export function contestRow(chart, contest, { picked, face, onChoose, onClear }) {
  const chosen = picked.contest === contest.key;
  const army = (/** @type {Side} */ side) => {
    const strengths = chosen ? strengthsOf(picked, side) : [];
    const force = named(chart[side]);
    const clears = strengths.length > 0;
    const tile = {
      "data-side": side,
      "aria-label": clears ? t("strength.clear", { force, total: total(strengths) }) : null,
      onclick: clears && (() => onClear(side)),
    };
    const cells = contest.cells[side].map((cell, lamp) =>
      h("span", { class: { lit: lamp + 1 === face } }, cell),
    );
    return [
      h(
        clears ? "button.name" : ".name",
        tile,
        h("b", {}, force),
        strengths.length > 0 && h("strong", {}, sum([total(strengths)]), clears && h("i", {}, "✕")),
      ),
      h(".lane.bonuses", { "data-side": side }, cells),
    ];
  };
  const which = { "aria-pressed": chosen, onclick: onChoose };
  return [
    chart.contests.length > 1 && h("button.which-contest", which, named(contest)),
    h(".row.contest", { key: `contest ${contest.key}`, "data-contest": contest.key }, SIDES.map(army)),
  ];
}
