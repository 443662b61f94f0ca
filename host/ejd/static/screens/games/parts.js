// Small widgets for any game's view.

import { latest } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dropDown } from "../../lib/drop-down.js";
import { anyText, errorLine, field, wholeNumber } from "../../lib/fields.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

export { say }; // dan-no-ura.js and fighting.js import it from here

/** @typedef {import("../../lib/dom.js").Attributes} Attributes */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A side's place on the panel, "left" or "right", which also sets its colour.
 * @param {{sides: object}} game @param {string | null | undefined} side */
export const seat = (game, side) => ["left", "right"][Object.keys(game.sides).indexOf(side ?? "")];

/** A game says only once that rules are assumed, where they can be changed. @param {string[]} marks */
export const shownMarks = (marks) => marks.filter((mark) => mark !== "assumed");

export const assumedHint = () => h("p.hint", {}, t("assumedRules"));

/** @param {string[]} marks */
export const tags = (marks) =>
  shownMarks(marks).map((mark) => [" ", h("span.tag", { "data-mark": mark }, say(latest.game.marks[mark]))]);

/** A button. With no `onclick` it is disabled, but keeps the keyboard's focus.
 * @param {unknown} label @param {unknown} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return h(
    "button",
    { type: "button", ...attributes, "aria-disabled": onclick ? null : true, onclick },
    label,
  );
}

/** @param {unknown} title @param {...unknown} body */
export function section(title, ...body) {
  return h("section.part", {}, h("h3", {}, title), body);
}

/** A row of buttons for choosing one of a few options.
 * @template Value
 * @param {string} label @param {{value: Value, label: unknown, side?: string}[]} options @param {Value} chosen
 * @param {(value: Value) => unknown} choose */
export function choices(label, options, chosen, choose) {
  const buttons = options.map(({ value, label, side }) =>
    button(label, () => value !== chosen && choose(value), {
      "aria-pressed": value === chosen,
      "data-side": side,
    }),
  );
  return h(".choices", { role: "group", "aria-label": label }, buttons);
}

/** Menus whose selection was moved by keyboard and is not yet committed. @type {WeakSet<EventTarget>} */
const browsing = new WeakSet();

/** A drop-down menu. A choice made by keyboard is committed on Enter, or when the menu loses focus.
 * @template Value
 * @param {string} label @param {{value: Value, label: unknown}[]} options @param {Value} chosen
 * @param {(value: Value) => unknown} choose @param {Attributes} [attributes] */
export function menu(label, options, chosen, choose, attributes = {}) {
  /** @typedef {Event & {currentTarget: HTMLSelectElement, key?: string}} ListEvent */
  const commit = (/** @type {ListEvent} */ { currentTarget: list }) => {
    browsing.delete(list);
    const { value } = options[Number(list.value)];
    if (value !== chosen) choose(value);
  };
  const handlers = {
    onkeydown(/** @type {ListEvent} */ event) {
      const list = event.currentTarget;
      if (event.key === "Enter" && browsing.has(list)) commit(event);
      else if (event.key === "Escape") {
        list.value = String(options.findIndex(({ value }) => value === chosen));
        list.dispatchEvent(new Event("input", { bubbles: true }));
      } else if (/^(Arrow|Page|Home|End|\S$)/.test(event.key ?? "")) browsing.add(list);
    },
    onpointerdown: (/** @type {ListEvent} */ event) => browsing.delete(event.currentTarget),
    onchange: (/** @type {ListEvent} */ event) => browsing.has(event.currentTarget) || commit(event),
    onblur: (/** @type {ListEvent} */ event) =>
      browsing.has(event.currentTarget) && event.currentTarget.value && commit(event),
  };
  const items = options.map(({ value, label }, index) =>
    h("option", { value: index, selected: value === chosen }, label),
  );
  return h("label", {}, h("span", {}, label), dropDown({ ...attributes, ...handlers }, items));
}

export const NUMBER_HINTS = { class: { number: true }, inputmode: "numeric", placeholder: "?" };

/** @param {string} key */
const inGame = (key) => ["game", latest.game.number, key];

/** A whole number of the open game, and the place for its error. An `optional` one is null when it is emptied.
 * @param {string} key @param {string} label @param {number | null} value
 * @param {{lowest?: number, highest: number, optional?: boolean}} limits @param {(value: any) => unknown} save */
export function numberField(key, label, value, { lowest = 0, highest, optional = false }, save) {
  const read = wholeNumber(lowest, highest, { optional });
  return [
    field(inGame(key), value, { read, save }, { ...NUMBER_HINTS, "aria-label": label }),
    errorLine(inGame(key)),
  ];
}

/** The turns in a row. `now` counts from 1.
 * @param {{label: string, side?: string, under?: unknown}[]} cells @param {number} now */
export function turnTrack(cells, now) {
  const items = cells.map(({ label, side, under }, index) =>
    h(
      "li",
      {
        "data-side": side,
        "aria-current": index + 1 === now ? "step" : null,
        class: { past: index + 1 < now },
      },
      h("span.unseen", {}, label),
      h("b", { "aria-hidden": true }, index + 1),
      under && h("small", { "aria-hidden": true }, under),
    ),
  );
  return h("ol.track", { "aria-label": t("turns") }, items);
}

/** @param {string} key @param {string} label @param {string} value @param {(text: string) => unknown} save */
export function textField(key, label, value, save) {
  const box = field(inGame(key), value, { read: anyText, save }, { maxlength: 40 });
  return h("label", {}, h("span", {}, label), box, errorLine(inGame(key)));
}

/** @param {import("../../lib/events.js").Kit} kit */
export function playerNames({ game, send }) {
  const fields = Object.entries(game.sides).map(([side, name]) =>
    textField(`player ${side}`, t("playedBy", { side: say(name) }), game.players[side] ?? "", (typed) =>
      send({ type: "player", side, name: typed }),
    ),
  );
  return h(".fields", {}, fields);
}
