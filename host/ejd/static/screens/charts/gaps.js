// What a chart still lacks, in the order in which the editor asks for it.

import { SIDES } from "../../lib/verdict.js";
import { t } from "./strings.js";

/** @typedef {import("./chart.js").Place} Place */
/** @typedef {{row: import("../../lib/events.js").Named & {key: string}, place: Place, ask: string}} Gap */

/** @type {("white" | "yellow")[]} */
export const COLOURS = ["white", "yellow"];

/** The next value to ask for, from the row with the key `first` if it lacks one.
 * @param {import("./chart.js").Chart} chart @param {string} first @returns {Gap | undefined} */
export function nextGap(chart, first) {
  // Each side's ordinary unit comes first, since most fights need it.
  const tops = SIDES.flatMap((side) => chart.units.find((unit) => unit.side === side) ?? []);
  const values = [
    ...[...tops, ...chart.units].flatMap(barGaps),
    ...chart.contests.flatMap(contestGaps),
    ...chart.tables.flatMap(tableGaps),
  ];
  const unnamed = chart.units.find((unit) => unit.unnamed);
  return (
    values.find(({ row }) => row.key === first) ??
    values[0] ??
    (unnamed && { row: unnamed, place: ["units", unnamed.key, "name"], ask: t("ask.name") })
  );
}

/** @param {import("../../lib/events.js").Unit} row @returns {Gap[]} */
function barGaps(row) {
  const unknown = COLOURS.filter((colour) => row[colour] === null);
  return unknown.map((colour) => ({ row, place: ["units", row.key, colour], ask: t(`ask.${colour}`) }));
}

/** @param {import("./chart.js").Contest} row @returns {Gap[]} */
function contestGaps(row) {
  /** @type {(value: unknown, ask: string, ...within: Place) => Gap[]} */
  const gap = (value, ask, ...within) =>
    value === null ? [{ row, place: ["contests", row.key, ...within], ask }] : [];
  return [
    ...row.left_bonus.flatMap((_, lamp) =>
      SIDES.flatMap((side) =>
        gap(row[`${side}_bonus`][lamp], t("ask.bonus", { face: lamp + 1 }), `${side}_bonus`, lamp),
      ),
    ),
    ...gap(row.compare, t("ask.compare"), "compare"),
    ...row.outcomes.flatMap((outcome, at) => [
      ...gap(outcome.from, t("ask.from"), "outcomes", at, "from"),
      ...gap(outcome.result, t("ask.result"), "outcomes", at, "result"),
    ]),
  ];
}

/** @param {import("./chart.js").Table} row @returns {Gap[]} */
function tableGaps(row) {
  return row.blank.map((lamp) => ({
    row,
    place: ["tables", row.key, "cells", lamp],
    ask: t("ask.cell", { face: lamp + 1 }),
  }));
}
