// One set of rolls as a card: the answers, a histogram for each button, and the figures.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Report} Report */
/** @typedef {import("./types.js").Histogram} Histogram */

/** @param {Report[]} reports */
export function reportCards(reports) {
  return reports.length > 0 && [reports.map(card), h("p.budget", {}, say(reports[0].words.look_freely))];
}

/** @param {Report} report */
function card({ source, words }) {
  const answers = words.answers.map(({ key, question, alarm, undecided, verdict, reason }) =>
    h(
      "li",
      { "data-question": key, class: { alarm, undecided } },
      h("h3", {}, say(question)),
      h("b", {}, say(verdict)),
      h("p", {}, say(reason)),
    ),
  );
  return h(
    "section.card.report",
    { "data-source": source },
    h("h2", {}, say(words.heading)),
    h("ul.answers", {}, answers),
    h(".evidence", {}, histograms(words.histograms), h("p", {}, say(words.fair_line)), figures(words)),
  );
}

/** @param {number[]} counts */
function shares(counts) {
  const rolls = counts.reduce((total, count) => total + count, 0);
  return counts.map((count) => count / (rolls || 1));
}

/** @param {Histogram[]} series */
function histograms(series) {
  // The histograms share one scale, so that they can be compared by eye.
  const top = Math.max(0.22, ...series.flatMap(({ counts }) => shares(counts)));
  const [all, ...buttons] = series.map(({ key, title, counts }) => {
    const label = counts.map((count, index) => t("face", { face: index + 1, count })).join(", ");
    const columns = shares(counts).map((share, index) =>
      h(
        ".column",
        {},
        h("small", {}, counts[index] < 10_000 ? counts[index] : `${Math.round(counts[index] / 1000)}k`),
        h(".well", {}, h("i", { style: { "--height": share / top } })),
        h("b", {}, index + 1),
      ),
    );
    return h(
      "figure.histogram",
      { key, "data-side": key },
      h("figcaption", {}, say(title)),
      h(".columns", { role: "img", "aria-label": label, style: { "--fair": 1 / 6 / top } }, columns),
    );
  });
  return h(".histograms", {}, buttons, all);
}

/** @param {Report["words"]} words */
function figures({ figures: [titles, ...rows], notes }) {
  const head = titles.map((title) => h("th", { scope: "col" }, say(title)));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, say(name)),
      cells.map((cell) => h("td", {}, say(cell))),
    ),
  );
  return h(
    "details",
    {},
    h("summary", {}, t("figures")),
    h("table", {}, h("tr", {}, head), body),
    notes.map((note) => h("p", {}, say(note))),
  );
}
