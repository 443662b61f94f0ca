// Small parts for any game's view.

import { latest, toast } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { t } from "./strings.js";

export { say };

/** @typedef {import("../../lib/dom.js").Attributes} Attributes */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A side's colour: the first one is on the panel's left.
 * @param {{sides: object}} game @param {string | null | undefined} side */
export const seat = (game, side) => ["left", "right"][Object.keys(game.sides).indexOf(side ?? "")];

/** @param {string[]} marks */
export const tags = (marks) =>
  marks.map((mark) => [" ", h("span.tag", { "data-mark": mark }, say(latest.game.marks[mark]))]);

/** A button that keeps the keyboard's focus when it can no longer be used.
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

/** One of a few.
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

/** The lists that a key has moved through since they last counted. @type {WeakSet<EventTarget>} */
const browsing = new WeakSet();

/** As `choices`, for many or long options. With the keyboard, one counts at Enter or on leaving the list.
 * @template Value
 * @param {string} label @param {{value: Value, label: unknown}[]} options @param {Value} chosen
 * @param {(value: Value) => unknown} choose @param {Attributes} [attributes] */
export function menu(label, options, chosen, choose, attributes = {}) {
  /** @typedef {Event & {currentTarget: HTMLSelectElement, key?: string}} ListEvent */
  const settle = (/** @type {ListEvent} */ { currentTarget: list }) => {
    browsing.delete(list);
    const { value } = options[Number(list.value)];
    if (value !== chosen) choose(value);
  };
  const handlers = {
    onkeydown(/** @type {ListEvent} */ event) {
      const list = event.currentTarget;
      if (event.key === "Enter" && browsing.has(list)) settle(event);
      else if (event.key === "Escape")
        list.value = String(options.findIndex(({ value }) => value === chosen));
      else if (/^(Arrow|Page|Home|End|\S$)/.test(event.key ?? "")) browsing.add(list);
    },
    onpointerdown: (/** @type {ListEvent} */ event) => browsing.delete(event.currentTarget),
    onchange: (/** @type {ListEvent} */ event) => browsing.has(event.currentTarget) || settle(event),
    onblur: (/** @type {ListEvent} */ event) =>
      browsing.has(event.currentTarget) && event.currentTarget.value && settle(event),
  };
  const items = options.map(({ value, label }, index) =>
    h("option", { value: index, selected: value === chosen }, label),
  );
  return h("label", {}, h("span", {}, label), h("select", { ...attributes, ...handlers }, items));
}

/** A whole number from 0 to `most`, or null when the field is emptied.
 * @param {string} label @param {number | null} value @param {number} most
 * @param {(value: number | null) => unknown} change */
export function numberField(label, value, most, change) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const typed = target.value.normalize("NFKC").trim();
    if (typed === "") return change(null);
    if (/^\d+$/.test(typed) && Number(typed) <= most) return change(Number(typed));
    target.value = target.defaultValue;
    return toast(t("notNumber", { typed, most }));
  };
  const hints = { inputmode: "numeric", placeholder: "?", autocomplete: "off" };
  return h("input.number", { value: value ?? "", "aria-label": label, ...hints, onchange });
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

/** @param {string} label @param {string} value @param {(text: string) => unknown} change */
export function textField(label, value, change) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => change(target.value);
  return h(
    "label",
    {},
    h("span", {}, label),
    h("input", { value, maxlength: 40, autocomplete: "off", onchange }),
  );
}

/** @param {import("../../lib/events.js").Kit} kit */
export function playerNames({ game, send }) {
  const fields = Object.entries(game.sides).map(([side, name]) =>
    textField(t("playedBy", { side: say(name) }), game.players[side] ?? "", (typed) =>
      send({ type: "player", side, name: typed }),
    ),
  );
  return h(".fields", {}, fields);
}
