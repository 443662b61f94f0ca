// One player's seven-segment display: the last roll, large, and the rolls before it.

import { h, render, svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

/** @typedef {import("../../lib/events.js").RecentRoll} RecentRoll */

const EARLIER_ROLLS = 5;
const LABEL = msg("The last rolls, newest first");

const across = (/** @type {number} */ y) => `M5 ${y}l3-3h14l3 3-3 3H8z`;
const down = (/** @type {number} */ x, /** @type {number} */ y) => `M${x} ${y}l3 3v14l-3 3-3-3v-14z`;
/** By their usual letters: clockwise from the top, and g in the middle. @type {Record<string, string>} */
const SEGMENTS = {
  a: across(4),
  b: down(26, 5),
  c: down(26, 27),
  d: across(48),
  e: down(4, 27),
  f: down(4, 5),
  g: across(26),
};
const SEGMENTS_OF_FACE = ["", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc"];

/** @param {string} letters */
const outline = (letters) => [...letters].map((letter) => SEGMENTS[letter]).join("");

/** @param {RecentRoll | undefined} roll */
function digit(roll) {
  return h(
    "li",
    { "data-side": roll?.side, "aria-hidden": !roll },
    svg(
      "svg",
      { viewBox: "-2 0 34 52", "aria-hidden": true },
      svg("path.off", { d: outline("abcdefg") }),
      svg("path.on", { d: outline(SEGMENTS_OF_FACE[roll?.face ?? 0]) }),
    ),
    h("span.unseen", {}, roll?.face),
  );
}

/** An empty display, for `showRolls` to fill. @param {"near" | "far"} player */
export function display(player) {
  return h(`ol.display.${player}`, {
    key: player,
    "aria-label": say(LABEL),
    "aria-hidden": player === "far",
  });
}

/** While the light runs, the large digit is dark, and the last roll has moved down the list.
 * @param {Element} list @param {RecentRoll[]} rolls @param {boolean} rolling */
export function showRolls(list, rolls, rolling) {
  const shown = rolling ? [undefined, ...rolls] : rolls;
  render(
    list,
    Array.from({ length: 1 + EARLIER_ROLLS }, (_, index) => digit(shown[index])),
  );
}
