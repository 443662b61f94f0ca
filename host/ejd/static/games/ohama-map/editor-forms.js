// The editor's forms: a box, the leaders, the recruits, the cards and the rules.

import { toast } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, menu, numberField, section } from "../../screens/games/parts.js";
import { strengthsIn } from "../ohama/combat.js";
import { t as keeper } from "../ohama/strings.js";
import { t } from "./editor-strings.js";

/** @typedef {import("./war.js").Editing} Editing @typedef {{target: HTMLInputElement}} Typed */

/** @param {import("./war.js").Named} thing */
export const namesOf = ({ name, name_ja }) => [name || name_ja || "?", name_ja || name || "?"];

/** An English and a Japanese text field. @param {Editing} editing @param {any} owner @param {string} key @param {number} maxlength */
export function bilingualFields(editing, owner, key, maxlength) {
  return Object.entries({ english: key, japanese: `${key}_ja` }).map(([language, field]) => {
    const oninput = (/** @type {Typed} */ { target }) => editing.set(owner, field, target.value.trim());
    const input = h("input", { value: owner[field] ?? "", maxlength, autocomplete: "off", oninput });
    return h("label.text", {}, h("span", {}, t(language, { field: t(key) })), input);
  });
}

/** @param {Editing} editing @param {any} owner @param {string} key */
export function checkbox(editing, owner, key) {
  const onchange = (/** @type {Typed} */ { target }) => editing.set(owner, key, target.checked);
  return h(
    "label.tick",
    {},
    h("input", { type: "checkbox", checked: Boolean(owner[key]), onchange }),
    t(key),
  );
}

/** @param {Editing} editing @param {any} owner @param {string} key @param {number} maximum @param {number | null} fallback */
function number(editing, owner, key, maximum, fallback) {
  const field = numberField(t(key), owner[key] ?? fallback, maximum, (value) =>
    editing.set(owner, key, value),
  );
  return h("label", {}, h("span", {}, t(key)), field);
}

/** A menu. If `unset` is given, it labels an option that clears the choice.
 * @param {Editing} editing @param {any} owner @param {string} key
 * @param {Record<string, import("../../lib/events.js").Words>} named @param {{label?: string, unset?: string}} [labels] */
function oneOf(editing, owner, key, named, { label = t(key), unset } = {}) {
  const none = unset || !owner[key] ? [{ value: "", label: unset ?? t("choose") }] : [];
  const options = [...none, ...Object.entries(named).map(([value, words]) => ({ value, label: say(words) }))];
  return menu(label, options, owner[key] ?? "", (value) => editing.set(owner, key, value));
}

/** @param {Editing} editing @param {string} key @param {() => void} remove */
export function boxForm(editing, key, remove) {
  const box = editing.draft.boxes[key];
  return h(
    ".slip",
    { key, id: "box-form" },
    bilingualFields(editing, box, "name", editing.limits.name),
    oneOf(editing, box, "holder", editing.sides, { unset: keeper("nobody") }),
    checkbox(editing, box, "recruiting"),
    !editing.cities.includes(key) && button(t("remove"), remove),
  );
}

/** A stable key for each row, so that a removed row's inputs are not reused by the next. @type {WeakMap<object, number>} */
const rowKeys = new WeakMap();
let rowsMade = 0;

/** @template {object} Row
 * @param {Editing} editing @param {Row[]} rows @param {(row: Row) => unknown} fields
 * @param {string} addLabel @param {Row} blank */
function list(editing, rows, fields, addLabel, blank) {
  const entries = rows.map((row, index) => {
    if (!rowKeys.has(row)) rowKeys.set(row, rowsMade++);
    const remove = () => {
      rows.splice(index, 1);
      editing.changed();
    };
    return h("li.slip", { key: rowKeys.get(row) }, fields(row), button(t("remove"), remove));
  });
  const add = () => {
    rows.push(blank);
    editing.changed();
    document
      .getElementById(addLabel)
      ?.previousElementSibling?.lastElementChild?.querySelector("input")
      ?.focus();
  };
  return [h("ol", {}, entries), button(t(addLabel), add, { id: addLabel })];
}

/** @param {Editing} editing */
function leaders(editing) {
  const { draft, limits, sides } = editing;
  const boxes = Object.fromEntries(Object.entries(draft.boxes).map(([key, box]) => [key, namesOf(box)]));
  const fields = (/** @type {object} */ leader) => [
    bilingualFields(editing, leader, "name", limits.name),
    oneOf(editing, leader, "side", sides),
    oneOf(editing, leader, "box", boxes),
    number(editing, leader, "strength", limits.strength, null),
    checkbox(editing, leader, "prince"),
  ];
  const side = draft.leaders.at(-1)?.side ?? Object.keys(sides)[0];
  return section(t("leaders"), list(editing, draft.leaders, fields, "addLeader", { side }));
}

/** @param {Editing} editing */
function recruits(editing) {
  const fields = Object.entries(editing.sides).map(([side, name]) => {
    const mix = editing.draft.recruits[side] ?? [];
    const onchange = (/** @type {Typed} */ { target }) => {
      const typed = strengthsIn(target.value);
      if (typed || !target.value.trim()) editing.set(editing.draft.recruits, side, typed);
      else toast(keeper("strengths.bad"));
    };
    const input = h("input", { value: mix.join(" "), autocomplete: "off", "data-mix": side, onchange });
    return h("label", {}, h("span", {}, t("mix.of", { side: say(name), count: mix.length })), input);
  });
  return section(t("mix"), fields);
}

/** @param {Editing} editing */
function cards(editing) {
  const { draft, limits } = editing;
  const fields = (/** @type {import("./war.js").Draft["cards"][0]} */ card) => [
    bilingualFields(editing, card, "name", limits.name),
    oneOf(editing, card, "effect", editing.effects),
    card.effect !== "ruling" && number(editing, card, "amount", limits.amount, 1),
    number(editing, card, "copies", limits.deck, 1),
    (card.effect === "ruling" || card.text || card.text_ja) &&
      bilingualFields(editing, card, "text", limits.text),
  ];
  const count = draft.cards.reduce((sum, { copies = 1 }) => sum + copies, 0);
  return section(
    t("cards", { count, deck: limits.deck }),
    list(editing, draft.cards, fields, "addCard", { effect: "ruling" }),
  );
}

/** @param {Editing} editing */
function rules(editing) {
  const menus = editing.settings.map(({ key, topic, choices }) => {
    const assumed = keeper("assuming", { choice: say(Object.values(choices)[0]) });
    return oneOf(editing, editing.draft.rules, key, choices, {
      label: say(topic),
      unset: key === "first" ? undefined : assumed,
    });
  });
  return section(keeper("openPoints"), menus);
}

/** @param {Editing} editing */
export const forms = (editing) => [leaders, recruits, cards, rules].map((form) => form(editing));
