// What a new player is told about Ohama: the goal, a turn, and how a fight is decided.

import { h } from "../../lib/dom.js";
import { say, translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { seat, section } from "../../screens/games/parts.js";
import { t as labels } from "./strings.js";

export const strings = {
  title: msg("The Jinshin War, 672"),
  story: msg(
    "The emperor has died, and his son Ohtomo holds the capital, Ootsu. The emperor's brother Ohama raises an army in the east to take the throne.",
  ),
  ohama: msg("Hold both Wakyo and Ootsu, or eliminate Prince Ohtomo. You have nine turns."),
  ohtomo: msg(
    "Survive nine turns, and never let Ohama hold both Wakyo and Ootsu. You also win if you eliminate Prince Ohama.",
  ),
  turns: msg("Each turn"),
  plot: msg(
    "Both sides secretly choose three actions, such as marching or recruiting. These are then revealed and carried out one by one.",
  ),
  fights: msg("How a fight is decided"),
  totals: msg(
    "March into an enemy's box to attack it. Each side adds up its strength, and the weaker retreats. Against double its strength it also loses one unit, and against triple, two. A recruit's strength is hidden until it first fights.",
  ),
  map: msg("Reading the map"),
};
const t = translator(strings);

/** @param {import("../../lib/events.js").Game} game @returns {import("../../screens/games/briefing.js").Briefing} */
export function briefing(game) {
  const sides = Object.entries(game.sides).map(([side, name]) => [
    side,
    { name: say(name), seat: seat(game, side), goal: t(side) },
  ]);
  return {
    title: t("title"),
    story: t("story"),
    sides: Object.fromEntries(sides),
    more: [
      section(t("turns"), h("p", {}, t("plot"))),
      section(t("fights"), h("p", {}, t("totals"))),
      section(t("map"), h("p", {}, labels("legend"))),
    ],
  };
}
