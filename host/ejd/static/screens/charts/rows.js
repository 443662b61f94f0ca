// A unit, a contest and a table, as the editor draws them.

import { h } from "../../lib/dom.js";
import { enterText } from "../../lib/fields.js";
import { named, t as shared } from "../../lib/i18n.js";
import { FACES, SIDES } from "../../lib/verdict.js";
import { COLOURS } from "./gaps.js";
import { t } from "./strings.js";

/** @typedef {import("./form.js").Form} Form */
/** @typedef {import("../../lib/events.js").Unit} Unit */
/** @typedef {import("./chart.js").Contest} Contest */
/** @typedef {import("./chart.js").Table} Table */

const MOST_OUTCOMES = 8;

/** @param {Form} form @param {Unit} unit @param {Unit[]} peers */
export function unitEntry(form, unit, peers) {
  return entry(
    form,
    "units",
    unit,
    peers,
    COLOURS.map((colour) => bar(form, unit, colour)),
  );
}

/** @param {Form} form @param {Table} table */
export function tableEntry(form, table) {
  const cell = (/** @type {string} */ text, /** @type {number} */ lamp) =>
    h(
      "label",
      {},
      h("span", { "aria-hidden": true }, lamp + 1),
      form.text(["tables", table.key, "cells", lamp], table.blank.includes(lamp) ? "" : text, {
        optional: true,
        "aria-label": t("cellOf", { name: named(table), face: lamp + 1 }),
        "data-ditto": lamp > 0,
      }),
    );
  return entry(form, "tables", table, form.chart.tables, [
    h(".six-cells", {}, named(table, "cells").map(cell)),
    table.blank.length > 0 && h("p.help", {}, t("cells.help")),
  ]);
}

/** @param {Form} form @param {Contest} contest */
export function contestEntry(form, contest) {
  const place = ["contests", contest.key, "compare"];
  const comparisons = ["difference", "ratio"].map((compare) =>
    form.choice(place, compare, contest.compare === compare, t(`compare.${compare}`)),
  );
  return entry(form, "contests", contest, form.chart.contests, [
    bonuses(form, contest),
    SIDES.map((side) => form.errors(["contests", contest.key, `${side}_bonus`])),
    h("fieldset.compare", { class: { asked: form.asks(place) } }, h("legend", {}, t("compare")), comparisons),
    outcomes(form, contest),
    h("p.help", {}, t("tie")),
  ]);
}

/** A row's name, its values, and the buttons that move and remove it.
 * @param {Form} form @param {string} group @param {Unit | Contest | Table} row @param {{key: string}[]} peers
 * @param {unknown[]} values */
function entry(form, group, row, peers, values) {
  const { key } = row;
  const name = named(row);
  const unnamed = "unnamed" in row && row.unnamed;
  /** @type {(action: string, sign: string, disabled: boolean, onclick: () => unknown) => HTMLElement} */
  const tool = (action, sign, disabled, onclick) =>
    h("button.quiet", { "aria-label": t("actOn", { action: t(action), name }), disabled, onclick }, sign);
  const move = (/** @type {number} */ step) => () => form.send("move", { group, key, step });
  return h(
    "section.entry",
    { key: `${group} ${key}`, "data-side": "side" in row ? row.side : null, "data-row": key },
    form.text([group, key, "name"], unnamed ? "" : name, {
      "aria-label": t("nameOf", { name }),
      placeholder: unnamed ? `${name}: ${t("namePrompt")}` : null,
    }),
    form.errors([group, key, "name"]),
    h(".values", {}, values, form.errors([group, key])),
    h(
      ".row-tools",
      {},
      tool("up", "↑", peers[0] === row, move(-1)),
      tool("down", "↓", peers.at(-1) === row, move(1)),
      tool("remove", "✕", false, () => form.send("remove-row", { group, key })),
    ),
  );
}

/** @param {Form} form @param {Unit} unit @param {"white" | "yellow"} colour */
function bar(form, unit, colour) {
  const [shortest, longest] = form.chart.bar_range;
  const place = ["units", unit.key, colour];
  const length = unit[colour];
  const allows = (/** @type {number} */ wanted) => wanted >= shortest && wanted <= longest;
  const enter = (/** @type {number | null} */ wanted) =>
    (wanted === null || allows(wanted)) && form.enter(place, wanted);
  const column = (/** @type {number} */ face) => {
    const reach = unit.side === "left" ? face : 7 - face;
    return h(
      "span",
      {
        "data-column": face,
        class: { allowed: allows(reach), under: length !== null && reach <= length },
        onclick: () => reach !== length && enter(reach),
      },
      face,
    );
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const outwards = unit.side === "left" ? 1 : -1;
    const step = { ArrowUp: 1, ArrowDown: -1, ArrowRight: outwards, ArrowLeft: -outwards }[event.key];
    if (step) enter(length === null ? Math.max(shortest, 1) : length + step);
    else if (/^\d$/.test(event.key)) enter(Number(event.key));
    else if (["Delete", "Backspace"].includes(event.key)) enter(null);
    else return;
    event.preventDefault();
  };
  const facts = { unit: named(unit), colour: shared(colour), length };
  const slider = {
    role: "slider",
    tabindex: 0,
    "aria-label": `${named(unit)}${shared("list")}${shared(colour)}`,
    "aria-valuemin": shortest,
    "aria-valuemax": longest,
    "aria-valuenow": length ?? shortest,
    "aria-valuetext": shared(length === null ? "bar.unknown" : "bar.known", facts),
    "data-bar": `${unit.key} ${colour}`,
    "data-colour": colour,
    class: { asked: form.asks(place), unknown: length === null },
    onkeydown,
  };
  /** @type {(action: string, sign: string, wanted: number | null) => HTMLElement} */
  const tool = (action, sign, wanted) => {
    const label = t("actOn", { action: t(action), name: slider["aria-label"] });
    const onclick = () => enter(wanted);
    // The keyboard has Delete and 0 for these.
    return h(
      "button.quiet",
      { "aria-label": label, disabled: length === wanted, tabindex: -1, onclick },
      sign,
    );
  };
  return h(
    ".bar-row",
    {},
    h(".length", slider, FACES.map(column)),
    shortest === 0 && tool("emptyBar", "0", 0),
    tool("clearBar", "?", null),
  );
}

/** Lamp by lamp, which is also the order of Tab and Enter. @param {Form} form @param {Contest} contest */
function bonuses(form, contest) {
  const column = (/** @type {number} */ face) => [
    h("b", { "aria-hidden": true }, face),
    SIDES.map((side) =>
      form.number(["contests", contest.key, `${side}_bonus`, face - 1], contest[`${side}_bonus`][face - 1], {
        "aria-label": t("bonusOf", { name: named(form.chart[side]), face }),
        "data-side": side,
        "data-lamp": face,
        inputmode: "decimal",
      }),
    ),
  ];
  const armies = SIDES.map((side) => h("span", { "data-side": side }, named(form.chart[side])));
  const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
  const sign = { "aria-label": t("sign"), tabindex: -1, onmousedown: keepFocus, onclick: changeSign };
  return h(".bonuses", {}, h("button.quiet", sign, "±"), armies, FACES.map(column));
}

/** Flips the sign in the focused box, since a phone's keypad has no minus. */
function changeSign() {
  const box = document.activeElement;
  if (!(box instanceof HTMLInputElement) || !box.dataset.lamp || !box.value) return;
  enterText(box, box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`);
}

/** After the last outcome comes a spare line, for one more. @param {Form} form @param {Contest} contest */
function outcomes(form, contest) {
  const count = contest.outcomes.length;
  const line = (/** @type {number} */ at) => {
    const place = ["contests", contest.key, "outcomes", at];
    const outcome = contest.outcomes.at(at);
    const number = at + 1;
    /** @type {(action: string, sign: string, target: import("./chart.js").Place) => HTMLElement} */
    const tool = (action, sign, target) => {
      const label = t("actOn", { action: t(action), name: t("outcome", { number }) });
      const onclick = () => {
        form.forget(place.slice(0, -1)); // The boxes are known by their positions, which now change.
        form.enter(target, null);
      };
      return h("button.quiet", { "aria-label": label, onclick }, sign);
    };
    return [
      form.number([...place, "from"], outcome?.from ?? null, {
        "aria-label": t("outcomeFrom", { number }),
        "data-spare": !outcome,
        placeholder: outcome ? "?" : "+",
        inputmode: "decimal",
      }),
      form.text([...place, "result"], outcome?.result ? named(outcome, "result") : "", {
        "aria-label": t("outcomeResult", { number }),
        "data-spare": !outcome,
        optional: true,
        placeholder: outcome ? "?" : t("moreOutcome"),
      }),
      outcome && count < MOST_OUTCOMES ? tool("insert", "+", [...place, "above"]) : h("span"),
      outcome && count > 1 ? tool("remove", "✕", place) : h("span"),
      form.errors(place),
    ];
  };
  return h(
    ".outcomes",
    {},
    [t(`from.${contest.compare}`), t("loser"), "", ""].map((heading) => h("small", {}, heading)),
    Array.from({ length: Math.min(count + 1, MOST_OUTCOMES) }, (_, at) => line(at)),
  );
}
