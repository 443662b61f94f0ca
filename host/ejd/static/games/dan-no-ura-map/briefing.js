// What a new player is told about Dan-no-ura: the goal, the pieces, and how the bars decide a fight.

import { h, svg } from "../../lib/dom.js";
import { say, translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { section } from "../../screens/games/parts.js";
import { piece } from "./pieces.js";
import { FORCES, SEATS } from "./strings.js";

export const strings = {
  title: msg("Dan-no-ura, 1185"),
  story: msg(
    "The Heike (red) guard the child emperor in a narrow strait, and the Genji (blue) attack from the east. The tide helps the Heike for two turns, goes slack, and helps the Genji for the last two.",
  ),
  heike: msg(
    "Keep the emperor alive, and do not let two Genji ships cross the western line. At the end, have more points for ships sunk than the Genji.",
  ),
  genji: msg(
    "Sink the emperor's ship, or sail two ships over the western line. Failing that, have more points for ships sunk than the Heike at the end.",
  ),
  practicePoints: msg("On this map, the points are counted after turn 5."),
  points: msg("This page counts the points after turn 5. That is our assumption: check your rule sheet."),
  fights: msg("How a fight is decided"),
  bars: msg(
    "PUSH lights one of six lamps. Each ship has a bar, and a longer bar covers more lamps. You win if only your bar covers the lit lamp.",
  ),
  example: msg("Here lamp 1 wins for the Heike, 2 is a draw, and 3 to 6 win for the Genji."),
  turns: msg("Each turn: move, shoot, then melee"),
  move: msg(
    "Tap a ship to see where it can sail. It goes furthest with the tide, which the arrows on the water show. Coloured hexes are those from which it could attack.",
  ),
  arrows: msg("Arrows reach an enemy two hexes away in a straight line. They never hurt the archer."),
  melee: msg("Melee is against the next hex. The loser sinks, even if it attacked."),
  emperor: msg("Emperor Antoku"),
  leader: msg("A leader. He is stronger, and can move his whole formation."),
  damaged: msg("Yellow means damaged. One more hit sinks it."),
  map: msg("This map is invented for practice. It is not the board of the 1984 game."),
};
const t = translator(strings);

/** The one published fight: a bar of 2 against a bar of 5. @param {import("./types.js").State} state */
function exampleFight({ words }) {
  /** @param {"heike" | "genji"} side @param {string} columns */
  const bar = (side, columns) =>
    h("b", { "data-side": SEATS[side], style: { "grid-column": columns } }, say(words[side]));
  const lamps = [1, 2, 3, 4, 5, 6].map((face) => h("i", {}, face));
  return h(".example-fight", { "aria-hidden": true }, bar("heike", "1 / 3"), bar("genji", "2 / 7"), lamps);
}

/** @param {import("./types.js").Kit} kit @returns {import("../../screens/games/briefing.js").Briefing} */
export function briefing({ game, state }) {
  const own = state.ships.filter(({ side }) => side !== state.computer);
  /** @param {string} key @param {import("./types.js").Ship | undefined} ship @param {boolean} [damaged] */
  const explain = (key, ship, damaged = false) =>
    ship &&
    h(
      "li",
      {},
      svg(
        "svg.sea",
        { viewBox: "-21 -21 42 42", "aria-hidden": true },
        piece({ ...ship, state: damaged ? "damaged" : "healthy", on_map: true }),
      ),
      t(key),
    );
  const sides = FORCES.map((side) => [
    side,
    { name: say(game.sides[side]), seat: SEATS[side], goal: t(side) },
  ]);
  const pieces = [
    explain(
      "emperor",
      state.ships.find(({ kind }) => kind === "antoku"),
    ),
    explain(
      "leader",
      own.find(({ leader, kind }) => leader && kind !== "antoku"),
    ),
    explain(
      "damaged",
      own.find(({ kind, side }) => kind === side),
      true,
    ),
  ];
  const attacks = ["arrows", "melee"].map((attack) =>
    h("li", {}, h("i.swatch", { "data-attack": attack }), t(attack)),
  );
  return {
    title: t("title"),
    story: t("story"),
    sides: Object.fromEntries(sides),
    more: [
      h("p.hint", {}, t(state.map.invented ? "practicePoints" : "points")),
      section(t("fights"), h("p", {}, t("bars")), exampleFight(state), h("p.hint", {}, t("example"))),
      section(t("turns"), h("p", {}, t("move")), h("ul.key", {}, attacks, pieces)),
      state.map.invented && h("p.hint", {}, t("map")),
    ],
  };
}
