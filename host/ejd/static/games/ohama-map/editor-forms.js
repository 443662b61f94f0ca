// The editor's forms: a box, the leaders, the recruits, the cards and the rules.

import { h } from "../../lib/dom.js";
import { anyText, errorLine, field, forget, marked, wholeNumber } from "../../lib/fields.js";
import { say } from "../../lib/i18n.js";
import { button, menu, NUMBER_HINTS, section } from "../../screens/games/parts.js";
import { strengthsIn } from "../ohama/combat.js";
import { t as keeper, strings as keeperStrings } from "../ohama/strings.js";
import { t } from "./editor-strings.js";

/** @typedef {import("./war.js").Editing} Editing @typedef {{target: HTMLInputElement}} Typed */

/** @param {import("./war.js").Named} thing */
export const namesOf = ({ name, name_ja }) => [name || name_ja || "?", name_ja || name || "?"];

/** Where a part of the draft lies in the form. @param {Editing} editing @param {object} owner */
function pathOf({ form, draft }, owner) {
  if (owner === draft.rules) return [...form, "rules"];
  for (const group of /** @type {const} */ (["boxes", "leaders", "cards"])) {
    const found = Object.entries(draft[group]).find(([, row]) => row === owner);
    if (found) return [...form, group, found[0]];
  }
  return form;
}

/** An English and a Japanese text field. @param {Editing} editing @param {any} owner @param {string} key @param {number} maxlength */
export function bilingualFields(editing, owner, key, maxlength) {
  return Object.entries({ english: key, japanese: `${key}_ja` }).map(([language, name]) => {
    const path = [...pathOf(editing, owner), name];
    const save = (/** @type {string} */ text) => editing.set(owner, name, text);
    const label = t(language, { field: t(key) });
    const input = field(
      path,
      owner[name],
      { live: true, read: anyText, save },
      { maxlength, "aria-label": label },
    );
    return h("label.text", {}, h("span", {}, label), input);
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

/** @param {Editing} editing @param {any} owner @param {string} key @param {number} lowest @param {number} highest
 * @param {number | null} fallback what an empty box stands for */
function number(editing, owner, key, lowest, highest, fallback) {
  const read = wholeNumber(lowest, highest, { optional: true });
  const save = (/** @type {number | null} */ value) => editing.set(owner, key, value);
  const hints = { ...NUMBER_HINTS, "aria-label": t(key) };
  const input = field(
    [...pathOf(editing, owner), key],
    owner[key] ?? fallback,
    { live: true, read, save },
    hints,
  );
  return h("label", {}, h("span", {}, t(key)), input);
}

/** A menu. If `unset` is given, it labels an option that clears the choice.
 * @param {Editing} editing @param {any} owner @param {string} key
 * @param {Record<string, import("../../lib/events.js").Words>} named @param {{label?: string, unset?: string}} [labels] */
function oneOf(editing, owner, key, named, { label = t(key), unset } = {}) {
  const none = unset || !owner[key] ? [{ value: "", label: unset ?? t("choose") }] : [];
  const options = [...none, ...Object.entries(named).map(([value, words]) => ({ value, label: say(words) }))];
  return menu(
    label,
    options,
    owner[key] ?? "",
    (value) => editing.set(owner, key, value),
    marked([...pathOf(editing, owner), key]),
  );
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
    errorLine(pathOf(editing, box)),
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
      for (const moved of rows.slice(index)) forget(pathOf(editing, moved));
      rows.splice(index, 1);
      editing.changed();
    };
    return h(
      "li.slip",
      { key: rowKeys.get(row) },
      fields(row),
      errorLine(pathOf(editing, row)),
      button(t("remove"), remove),
    );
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
    number(editing, leader, "strength", 0, limits.strength, null),
    checkbox(editing, leader, "prince"),
  ];
  const side = draft.leaders.at(-1)?.side ?? Object.keys(sides)[0];
  return section(
    t("leaders"),
    list(editing, draft.leaders, fields, "addLeader", { side }),
    errorLine([...editing.form, "leaders"]),
  );
}

/** @param {Editing} editing */
function recruits(editing) {
  const fields = Object.entries(editing.sides).map(([side, name]) => {
    const mix = editing.draft.recruits[side] ?? [];
    const path = [...editing.form, "recruits", side];
    const read = (/** @type {string} */ text) => {
      const value = strengthsIn(text);
      return value || !text.trim() ? { value } : { error: keeperStrings["strengths.bad"] };
    };
    const save = (/** @type {number[] | null} */ typed) => editing.set(editing.draft.recruits, side, typed);
    const input = field(path, mix.join(" "), { live: true, read, save }, { "data-mix": side });
    return h(
      "label",
      {},
      h("span", {}, t("mix.of", { side: say(name), count: mix.length })),
      input,
      errorLine(path),
    );
  });
  return section(t("mix"), fields);
}

/** @param {Editing} editing */
function cards(editing) {
  const { draft, limits } = editing;
  const fields = (/** @type {import("./war.js").Draft["cards"][0]} */ card) => [
    bilingualFields(editing, card, "name", limits.name),
    oneOf(editing, card, "effect", editing.effects),
    card.effect !== "ruling" && number(editing, card, "amount", 1, limits.amount, 1),
    number(editing, card, "copies", 1, limits.deck, 1),
    (card.effect === "ruling" || card.text || card.text_ja) &&
      bilingualFields(editing, card, "text", limits.text),
  ];
  // A box that is hidden could not be put right.
  for (const card of draft.cards) if (card.effect === "ruling") forget([...pathOf(editing, card), "amount"]);
  const count = draft.cards.reduce((sum, { copies = 1 }) => sum + copies, 0);
  return section(
    t("cards", { count, deck: limits.deck }),
    list(editing, draft.cards, fields, "addCard", { effect: "ruling" }),
    errorLine([...editing.form, "cards"]),
  );
}

/** @param {Editing} editing */
function rules(editing) {
  const menus = editing.settings.map(({ key, topic, choices }) => {
    const assumed = keeper("assuming", { choice: say(Object.values(choices)[0]) });
    const control = oneOf(editing, editing.draft.rules, key, choices, {
      label: say(topic),
      unset: key === "first" ? undefined : assumed,
    });
    return [control, errorLine([...editing.form, "rules", key])];
  });
  return section(keeper("openPoints"), menus);
}

/** @param {Editing} editing */
export const forms = (editing) => [leaders, recruits, cards, rules].map((form) => form(editing));
