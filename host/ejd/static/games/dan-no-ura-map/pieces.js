// The ships, and the marks that show what a chosen one may do.

import { svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { cellOf, xy } from "./hexes.js";
import { ENEMY, SEATS, t } from "./strings.js";

/** @typedef {import("./hexes.js").Grid} Grid */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Ship} Ship */

// SVG paths of a ship seen from the side, facing east.
const HULL = "M-13 3.5H-8V6H5Q11 6 15 1.5Q13 9 7 11.5H-9Q-12.5 9-13 3.5Z";
const SAIL = "M-7.5-11.5H6.5Q10-4 7.5 3.5H-8.5Q-6-4-7.5-11.5Z";
const MAST = "M-.5-11V-15.5l5 1.3l-5 1.3M-.5 3V7";
const STAR = "M0-14L3.5-4.8L13.3-4.3L5.7 1.9L8.2 11.3L0 6L-8.2 11.3L-5.7 1.9L-13.3-4.3L-3.5-4.8Z";
const CROWN = "M-10 8L-13-7L-5.5-1L0-12L5.5-1L13-7L10 8Z";
const ACTION_BADGES = {
  moved: { x: -14, y: 13, sign: "M-2.8 0L-.8 2.2L2.8-2" },
  shot: { x: 14, y: -13, sign: "M-2.5 2.5L2.5-2.5M-.8-2.5H2.5V.8" },
  fought: { x: 14, y: 13, sign: "M-2.3-2.3L2.3 2.3M2.3-2.3L-2.3 2.3" },
};

/** A ship's name and condition, for a tooltip or a screen reader. @param {Ship} ship */
export function shipLabel(ship) {
  return [say(ship.name), t(ship.state), ...ship.deeds.map((deed) => t(deed))].join(t("list"));
}

/** A named ship has an emblem. An ordinary one is drawn, with its number on the sail. @param {Ship} ship */
function picture({ key, kind, side }) {
  if (key === kind) return svg("path.emblem", { d: kind === "antoku" ? CROWN : STAR });
  return [
    svg(
      "g",
      { transform: side === "genji" ? "scale(-1 1)" : null },
      svg("path.mast", { d: MAST }),
      svg("path.hull", { d: HULL }),
      svg("path.sail", { d: SAIL }),
    ),
    svg("text", { y: -3.8 }, key.slice(kind.length + 1)),
  ];
}

/** @param {Ship} ship @param {import("../../lib/dom.js").Attributes} [attributes]
 * @param {Record<string, boolean>} [classes] @param {unknown} [marks] */
export function piece(ship, attributes = {}, classes = {}, marks = null) {
  const look = { damaged: ship.state === "damaged", emperor: ship.kind === "antoku", gone: !ship.on_map };
  return svg(
    "g.ship",
    { ...attributes, class: { ...look, ...classes }, "data-side": SEATS[ship.side] },
    svg("circle.halo", { r: 21 }),
    svg("circle.shadow", { r: 18, cy: 2 }),
    svg("g.face", {}, svg("circle.disc", { r: 17 }), picture(ship)),
    marks,
  );
}

/** @param {Scene} scene @param {Grid} grid */
export function ships({ state }, grid) {
  return state.ships
    .filter((ship) => ship.on_map || ship.state === "eliminated" || ship.over)
    .map((ship) => {
      const { x, y } = grid.centre(cellOf(ship.at));
      const ready = Boolean(ship.reach ?? ship.targets);
      const classes = {
        spent: ship.side === state.acting && state.turn > 0 && !ready,
        armed: Boolean(ship.targets),
      };
      const badges = Object.entries(ACTION_BADGES)
        .filter(([deed]) => ship.deeds.includes(deed))
        .map(([deed, { x, y, sign }]) =>
          svg(
            "g.deed",
            { key: deed, "data-deed": deed, transform: `translate(${x} ${y})` },
            svg("circle", { r: 5.5 }),
            svg("path", { d: sign }),
          ),
        );
      const attributes = {
        key: ship.key,
        "data-ship": ship.key,
        "data-at": ship.at,
        style: { translate: `${x}px ${y}px` },
      };
      return piece(ship, attributes, classes, [svg("title", {}, shipLabel(ship)), badges]);
    });
}

/** Each named ship's name, under it. @param {Scene} scene @param {Grid} grid */
export function shipNames({ state }, grid) {
  return state.ships
    .filter(({ key, kind, on_map }) => key === kind && on_map)
    .map(({ key, side, at, name }) => {
      const { x, y } = grid.centre(cellOf(at));
      const attributes = {
        key,
        x,
        y: y + 15,
        dy: "0.5em",
        class: { emperor: key === "antoku" },
        "data-side": SEATS[side],
      };
      return svg("text.ship-name", attributes, key === "antoku" ? t("emperor") : say(name));
    });
}

/** Drawn under the ships: enemy zones, reachable hexes with their costs, and the last move's path.
 * @param {Scene} scene @param {Grid} grid */
export function movementMarks({ state, chosen, following = [] }, grid) {
  const reach = Object.entries(chosen?.reach ?? {});
  const enemy = chosen?.reach && ENEMY[chosen.side];
  const wake = state.wake.map((label) => xy(grid.centre(cellOf(label))));
  return [
    svg("path.reach", {
      d: grid.shapes(
        reach.map(([label]) => cellOf(label)),
        0.92,
      ),
    }),
    enemy &&
      svg("path.zones", { "data-side": SEATS[enemy], d: grid.shapes(state.zones[enemy].map(cellOf), 0.92) }),
    Object.entries(chosen?.attack_from ?? {}).map(([attack, hexes]) =>
      // The melee's mark is smaller, so that a hex can show both.
      svg("path.attack-from", {
        "data-attack": attack,
        d: grid.shapes(hexes.map(cellOf), attack === "melee" ? 0.72 : 0.92),
      }),
    ),
    costs(reach, grid),
    state.ships
      .filter(({ key, on_map }) => on_map && (key === chosen?.key || following.includes(key)))
      .map(({ at }) =>
        svg("circle.chosen", { r: 21.5, transform: `translate(${xy(grid.centre(cellOf(at)))})` }),
      ),
    wake.length > 0 && !chosen && svg("path.wake", { key: String(state.wake), d: `M${wake.join("L")}` }),
  ];
}

/** All costs in one SVG text element, which is laid out much faster than a hundred separate ones.
 * @param {[string, number][]} reach @param {Grid} grid */
function costs(reach, grid) {
  const each = reach.map(([label, cost]) => {
    const { x, y } = grid.centre(cellOf(label));
    return svg("tspan", { x: x.toFixed(1), y: y.toFixed(1) }, cost);
  });
  return svg("text.costs", {}, each);
}

/** Drawn over the ships: each target with its odds, and the attack that is declared or just resolved.
 * @param {Scene} scene @param {Grid} grid */
export function attackMarks({ state, chosen, fight, settled }, grid) {
  const where = (/** @type {string} */ key) =>
    grid.centre(cellOf(state.ships.find((ship) => ship.key === key)?.at ?? ""));
  const targets = Object.entries(chosen?.targets ?? {}).map(([key, { wins, losses }]) => {
    const { x, y } = where(key);
    return svg(
      "g.target",
      { key, "data-target": key, transform: `translate(${x} ${y})` },
      svg("circle", { r: 20.5 }),
      svg(
        "g.chances",
        { style: { translate: "0 18px" } },
        svg("rect", { x: -15, y: -7, width: 30, height: 14, rx: 7 }),
        svg("text", {}, state.phase === "arrows" ? `${wins}/6` : `${wins}:${losses}`),
      ),
    );
  });
  if (!fight) return targets;
  const [from, to] = [where(fight.ship), where(fight.target)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const arrow = svg(
    "g.attack",
    { key: "attack", class: { settled }, transform: `translate(${xy(from)}) rotate(${angle})` },
    svg("circle", { cx: length, r: 20.5 }),
    svg("path", { d: `M11-2.5H${length - 21}v-5l12 7.5l-12 7.5v-5H11Z` }),
  );
  return arrow;
}
