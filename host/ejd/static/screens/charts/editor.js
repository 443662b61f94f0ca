// A chart as a form, which asks for one missing value at a time. It may edit a chart that is not in use.

import { get, latest, on } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { named, say, t as shared } from "../../lib/i18n.js";
import { SIDES } from "../../lib/verdict.js";
import { Form } from "./form.js";
import { nextGap } from "./gaps.js";
import { contestEntry, tableEntry, unitEntry } from "./rows.js";
import { t } from "./strings.js";

/** @typedef {import("./chart.js").Chart} Chart */

/** `first` is the key of the row to ask about before the others.
 * @param {HTMLElement} root @param {string} chartId @param {string} first @returns {() => void} */
export function mountEditor(root, chartId, first) {
  /** @type {Chart | null} */
  let chart = null;
  let asked = "";

  /** @param {Chart | null} [fresh] */
  function draw(fresh) {
    if (fresh?.id === chartId) chart = fresh;
    if (!chart) return;
    const gap = nextGap(chart, first);
    const form = new Form(chart, gap?.place);
    render(root, h(".editor", {}, prompt(chart, gap), form.errors([]), rows(form), settings(form)));
    // Do not scroll while the user is typing, or moving a bar with the arrow keys.
    const isTyping = document.activeElement?.matches("input:not([type=radio]), :focus-visible[role=slider]");
    // It waits for the shell, which scrolls a newly opened screen to its top.
    if (form.asked !== asked && !isTyping)
      queueMicrotask(() => root.querySelector(".asked")?.scrollIntoView({ block: "nearest" }));
    asked = form.asked;
  }

  async function fetchChart() {
    draw(await get(`/api/chart?chart=${encodeURIComponent(chartId)}`));
    if (!chart) render(root, h("a.button", { href: "#charts" }, t("back")));
  }

  if (latest.chart.id === chartId) draw(latest.chart);
  else fetchChart();
  return on(["chart", "chart-edited"], draw);
}

/** @param {Chart} chart @param {import("./gaps.js").Gap | undefined} gap */
function prompt(chart, gap) {
  const isInUse = latest.chart.id === chart.id;
  const isOfGame = latest.game?.chart?.id === chart.id;
  const done = () => {
    if (isOfGame) location.hash = "#games";
    else location.hash = isInUse ? "#table" : "#charts";
  };
  return h(
    "section.asking",
    { id: "readout", "data-kind": "editing" },
    h(
      "div",
      { role: "status" },
      h("h2", {}, gap ? named(gap.row) : t("complete")),
      h("p.ask", {}, gap?.ask ?? t("saved")),
      !isInUse && !isOfGame && h("p.help", {}, t("notInUse", { name: named(latest.chart, "title") })),
    ),
    h("button.primary", { onclick: done }, t("done")),
  );
}

/** @param {Form} form */
function rows(form) {
  const { chart } = form;
  const army = (/** @type {import("../../lib/events.js").Side} */ side) => {
    const units = chart.units.filter((unit) => unit.side === side);
    return h(
      ".army",
      { "data-side": side },
      h("h3", {}, named(chart[side])),
      units.map((unit) => unitEntry(form, unit, units)),
    );
  };
  return h(
    ".entries",
    {},
    chart.units.length > 0 && [
      h(".armies", { key: "armies" }, SIDES.map(army)),
      h("p.help", {}, t("bars.help")),
    ],
    chart.contests.map((contest) => contestEntry(form, contest)),
    chart.tables.map((table) => tableEntry(form, table)),
  );
}

/** @param {Form} form */
function settings(form) {
  const { chart } = form;
  /** @type {(label: string, key: string, value: string) => HTMLElement} */
  const field = (label, key, value) =>
    h("label", {}, h("span", {}, label), form.text([key], value), form.errors([key]));
  /** @type {(kind: string, label: string) => HTMLElement} */
  const add = (kind, label) => h("button", { onclick: () => form.send("add", { kind }) }, label);
  return h(
    "section.settings.card",
    { id: "settings" },
    chart.units.length > 0 && [
      h("h2", {}, t("rules")),
      Object.keys(chart.choices).map((name) => rule(form, name)),
    ],
    h("h2", { key: "rows" }, t("rows")),
    field(t("title"), "title", named(chart, "title")),
    h(
      ".pair",
      { key: "forces" },
      SIDES.map((side) => field(t(`force.${side}`), side, named(chart[side]))),
    ),
    h(
      ".buttons",
      { key: "add" },
      SIDES.map((side) => add(side, t("addUnit", { force: named(chart[side]) }))),
      add("contest", t("addContest")),
      add("table", t("addTable")),
    ),
  );
}

/** @param {Form} form @param {string} name */
function rule(form, name) {
  const { assumed, choices, rules } = form.chart;
  const chosen = assumed.includes(name) ? null : rules[name];
  const place = ["rules", name];
  return h(
    "fieldset",
    {},
    h("legend", {}, t(`rule.${name}`)),
    Object.entries(choices[name]).map(([choice, words]) =>
      form.choice(place, choice, choice === chosen, say(words)),
    ),
    form.choice(
      place,
      null,
      !chosen,
      t("rule.assumed"),
      " ",
      !chosen && h("span.tag", {}, shared("assumed")),
    ),
  );
}
