// The question about a file: a sample to tap, the counts that the taps give, and suggested readings.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").FileAnswer} FileAnswer */
/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {{choose: (choice: Choice, confirmed: boolean) => void, confirm: () => void}} Actions */

/** `answer` is the result of reading with `choice`, or null until it arrives.
 * @param {FileAnswer} question @param {Choice} choice @param {FileAnswer | null} answer @param {Actions} actions */
export function questionCard(question, choice, answer, actions) {
  const { problem, rows = [], lines = [], choices = [] } = question;
  const isTried = Boolean(choice.column || choice.form || choice.sheet || choice.match?.length);
  const offered = (isTried && answer?.choices) || choices;
  const tap = (/** @type {Choice} */ tapped) => actions.choose(tapped, false);
  return h(
    ".card.problem",
    {},
    problem && h("p.warning", {}, say(problem)),
    rows.length > 1 && rows.some((row) => row.length > 1) && sampleTable(rows, choice, tap),
    lines.length > 0 && sampleLines(lines, choice, tap),
    isTried && h("p.offer", { id: "file-counts" }, result(answer, actions.confirm)),
    offered.length > 0 && h("p", { key: "which" }, t("file.which")),
    offered.map(({ choice, name, counts }) =>
      h(
        "button.suggested",
        { onclick: () => actions.choose(choice, true) },
        h("b", {}, say(name)),
        h("span", {}, say(counts)),
      ),
    ),
  );
}

/** @param {FileAnswer | null} answer @param {() => void} onclick */
function result(answer, onclick) {
  if (answer?.problem) return h("span.warning", {}, say(answer.problem));
  if (!answer?.counts) return t("loading");
  return [h("b", {}, say(answer.counts)), h("button.primary", { onclick }, t("file.report"))];
}

/** @param {string[][]} rows @param {Choice} choice @param {(choice: Choice) => void} tap */
function sampleTable(rows, choice, tap) {
  const width = Math.max(...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, index) => String(index + 1));
  const picked = columns.filter((column) => choice.column?.split(",").includes(column));
  const toggle = (/** @type {string} */ column) => () => tap({ column: toggled(picked, column).join(",") });
  const heading = (/** @type {string} */ column) =>
    h(
      "button",
      { onclick: toggle(column), "aria-pressed": picked.includes(column) },
      t("file.column", { n: column }),
    );
  const cells = (/** @type {string[]} */ row) =>
    columns.map((column, index) =>
      h(
        "td.sample-cell",
        { onclick: toggle(column), class: { picked: picked.includes(column) } },
        row[index],
      ),
    );
  const head = h(
    "tr",
    {},
    columns.map((column) => h("th.sample-cell", {}, heading(column))),
  );
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return [h("p", {}, t("file.tapColumn")), h(".sample", {}, h("table", {}, head, body))];
}

/** @param {NonNullable<FileAnswer["lines"]>} lines @param {Choice} choice @param {(choice: Choice) => void} tap */
function sampleLines(lines, choice, tap) {
  const picked = choice.match ?? [];
  const piece = (/** @type {{text: string, match: string | null}} */ { text, match }) => {
    if (!match) return text;
    const onclick = () => tap({ match: toggled(picked, match) });
    return h("button.sample-face", { onclick, "aria-pressed": picked.includes(match) }, text);
  };
  const shown = lines.map((line) => h("p.sample-line", {}, line.map(piece)));
  return [h("p", {}, t("file.tapNumber")), h(".sample", {}, shown)];
}

/** @param {string[]} items @param {string} item */
function toggled(items, item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
