// Leaders and units: stacked on the map, and laid out one by one beside it.

import { h, svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { seat } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @typedef {import("./war.js").Piece} Piece @typedef {import("../../lib/events.js").Game} Game */

const SIGNS = { prince: "皇", commander: "将", unit: "" };
const MOST_LAYERS = 4;

/** @param {Piece[]} force */
function tally(force) {
  const leaders = force.filter(({ rank }) => rank !== "unit");
  const untried = force.filter(({ strength }) => strength === null).length;
  const total = force.reduce((sum, { strength }) => sum + (strength ?? 0), 0);
  return { leaders, untried, total, known: force.length - untried };
}

/** @param {Piece[]} force */
export function forceLabel(force) {
  const { leaders, untried, total, known } = tally(force);
  const names = leaders.map(({ name }) => name && say(name));
  return [...names, known && t("known", { total }), untried && t("untried", { count: untried })]
    .filter(Boolean)
    .join(", ");
}

/** @param {string} kind @param {number} width @param {number} count @param {string | number} text */
function pile(kind, width, count, text) {
  const layers = Math.min(count, MOST_LAYERS);
  const squares = Array.from({ length: layers }, (_, n) =>
    svg("rect", { y: -26 + (layers - 1 - n) * 4, x: (layers - 1 - n) * 2, width, height: 52, rx: 6 }),
  );
  return {
    width: width + 7,
    drawn: svg(`g.${kind}`, {}, squares, svg("text", { x: width / 2, y: 12 }, text)),
  };
}

/** A force on the map: its leaders, its known strength, and its untried units.
 * @param {Game} game @param {Piece[] | undefined} force */
export function stack(game, force, attributes = {}) {
  if (!force?.length) return null;
  const { leaders, untried, total, known } = tally(force);
  const shown = leaders
    .sort((one, other) => Number(one.rank === "prince") - Number(other.rank === "prince"))
    .slice(-3);
  const medals = shown.map(({ rank }, n) => ({
    width: n === shown.length - 1 ? 62 : 13,
    drawn: svg(`g.${rank}`, {}, svg("circle", { cx: 29, r: 29 }), svg("text", { x: 29, y: 12 }, SIGNS[rank])),
  }));
  const parts = [
    ...medals,
    ...(known ? [pile("known", 50, Math.max(1, known - leaders.length), total)] : []),
    ...(untried ? [pile("untried", untried > 1 ? 74 : 46, untried, untried > 1 ? `?×${untried}` : "?")] : []),
  ];
  let x = -parts.reduce((sum, { width }) => sum + width, 0) / 2;
  const row = parts.map(({ width, drawn }) => {
    drawn.setAttribute("transform", `translate(${x} 0)`);
    x += width;
    return drawn;
  });
  return svg("g.stack", { "data-side": seat(game, force[0].side), ...attributes }, row);
}

/** @param {Piece} piece */
export const pieceName = ({ name, strength }) =>
  strength === null ? t("untriedUnit") : `${name ? say(name) : t("unit")} ${strength}`;

/** One piece. With an `onclick` it is a button. @param {Game} game @param {Piece} piece
 * @param {import("../../lib/dom.js").Attributes} [attributes] */
export function counter(game, piece, attributes = {}) {
  const own = {
    key: piece.id,
    "data-side": seat(game, piece.side),
    "data-rank": piece.rank,
    "data-piece": piece.id,
  };
  const kind = attributes.onclick ? { type: "button" } : { role: "img" };
  return h(
    attributes.onclick ? "button.counter" : "span.counter",
    { ...own, ...kind, "data-untried": !piece.tried, "aria-label": pieceName(piece), ...attributes },
    piece.name && h("small", {}, say(piece.name)),
    h("b", {}, piece.strength ?? "?"),
  );
}
