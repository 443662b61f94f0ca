// The map on the page: draws a scene, keeps the action in view, and turns taps and keys into hexes.

import { isDoubleTapOn } from "../../lib/debounce.js";
import { announce, render, svg } from "../../lib/dom.js";
import { createBoard, mount } from "../../screens/games/board.js";
import { cellOf, hexGrid, labelOf, WIDTH } from "./hexes.js";
import { attackMarks, movementMarks, shipLabel, shipNames, ships } from "./pieces.js";
import { boxAround, hexesBeyondTheLine, lineName, scenery, tide } from "./sea.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Scene} Scene */

const FINGER_PX = 36; // a map with smaller hexes than this zooms in on the action
const SAIL_MS = 380;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {import("./types.js").Sea} sea
 * @param {(label: string | null) => void} choose called with a hex's label, or with null for Escape or a tap off the map
 * @param {Record<string, () => void>} keys handlers for further shortcuts, by key code
 */
export function createStage(sea, choose, keys) {
  const grid = hexGrid(sea.grid, sea.ground[0].length, sea.ground.length);
  let lastTap = { x: 0, y: 0 };
  const board = createBoard({
    label: t("board"),
    closest: 2.5,
    onTap(point, _, onScreen) {
      // The first tap of a double tap may have zoomed the map, and put another hex under the finger.
      const isRepeat = isDoubleTapOn("sea") && Math.hypot(onScreen.x - lastTap.x, onScreen.y - lastTap.y) < 8;
      lastTap = onScreen;
      if (isRepeat) return;
      const cell = grid.cellAt(point);
      if (grid.has(cell)) cursor = cell;
      choose(grid.has(cell) ? labelOf(cell) : null);
    },
  });
  const [water, under, pieces, names, over] = [1, 2, 3, 4, 5].map(() => svg("g"));
  const pointer = svg("path.cursor");
  board.svg.append(
    svg("g", {}, scenery(sea, grid), water, lineName(sea, grid)),
    svg("g.changing", {}, under, pieces, names, over, pointer),
  );
  board.svg.classList.add("sea");
  board.svg.setAttribute("role", "application");
  board.svg.tabIndex = 0;
  board.setBounds(grid.bounds);

  /** @type {Scene | undefined} */
  let shown;
  let cursor = cellOf("0101");

  const beyondTheLine = hexesBeyondTheLine(sea, grid).map(labelOf);
  const centreOf = (/** @type {string} */ label) => grid.centre(cellOf(label));
  const boxOf = (/** @type {string[]} */ labels) => boxAround(labels.map(centreOf), WIDTH);
  const bringIntoView = (/** @type {string[]} */ labels) => board.show(boxOf(labels));
  /** False if the player has set the zoom, which then stays. @param {string[]} labels */
  const frame = (labels) => labels.length > 0 && board.frame(boxOf(labels), FINGER_PX / WIDTH);

  /** Puts the keyboard's cursor on a hex, and says what is there. @param {string} label */
  function pointAt(label) {
    cursor = cellOf(label);
    pointer.setAttribute("d", grid.shapes([cursor]));
    bringIntoView([label]);
    const ship = shown?.state.ships.find(({ at, on_map }) => on_map && at === label);
    const [cost, odds] = [shown?.chosen?.reach?.[label], ship && shown?.chosen?.targets?.[ship.key]];
    const what = ship ? shipLabel(ship) : t(`sign.${sea.ground[cursor[1]][cursor[0]]}`);
    const attacks = Object.entries(shown?.chosen?.attack_from ?? {})
      .filter(([, hexes]) => hexes.includes(label))
      .map(([attack]) => t(`from.${attack}`));
    const parts = [label, what, cost && t("cost", { cost }), ...attacks, odds && t("odds", odds)];
    announce(parts.filter(Boolean).join(t("list")));
  }

  board.svg.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, other] = [ARROWS[event.key], keys[event.code]];
    if (step) {
      const next = /** @type {import("./hexes.js").Cell} */ ([cursor[0] + step[0], cursor[1] + step[1]]);
      pointAt(labelOf(grid.has(next) ? next : cursor));
    } else if (event.key === "Enter" || event.key === " ") choose(labelOf(cursor));
    else if (event.key === "Escape") choose(null);
    else if (other) other();
    else return;
    event.preventDefault();
  });

  /** Animates the ships that have just moved: the last along its path, and the rest of a formation straight.
   * @param {Scene} scene @param {Scene} before */
  function animateMoves({ state }, before) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    state.ships.forEach(({ key, at }, index) => {
      const from = before.state.ships[index].at;
      if (from === at) return;
      const path = state.wake.at(-1) === at ? state.wake : [from, at];
      const frames = path.map(centreOf).map(({ x, y }) => ({ translate: `${x}px ${y}px` }));
      pieces
        .querySelector(`[data-ship="${key}"]`)
        ?.animate(frames, { duration: SAIL_MS, easing: "ease-in-out" });
    });
  }

  /** On a small screen, zooms to what the player needs next. @param {Scene} scene @param {Scene} [before] */
  function followAction({ state, chosen, fight }, before) {
    const places = (/** @type {(ship: import("./types.js").Ship) => unknown} */ wanted) =>
      state.ships.filter(wanted).map(({ at }) => at);
    const withTargets = (/** @type {import("./types.js").Ship[]} */ attackers) =>
      places((ship) => attackers.some(({ key, targets }) => key === ship.key || targets?.[ship.key]));
    const armed = state.ships.filter(({ targets }) => targets);
    const overview = () =>
      frame(armed.length ? withTargets(armed) : [...places((ship) => ship.on_map), ...beyondTheLine]);
    const hasMoved = state.wake.length > 0 && String(state.wake) !== String(before?.state.wake);
    const isNewPhase = state.side !== before?.state.side || state.phase !== before?.state.phase;

    if (!before) cursor = cellOf(places((ship) => ship.reach ?? ship.targets)[0] ?? "0101");
    if (fight && JSON.stringify(fight) !== JSON.stringify(before?.fight)) {
      const fighters = places(({ key }) => key === fight.ship || key === fight.target);
      if (!frame(fighters)) bringIntoView(fighters);
    } else if (chosen?.reach && chosen.key !== before?.chosen?.key) {
      frame([chosen.at, ...Object.keys(chosen.reach)]);
    } else if (chosen?.targets && !fight && chosen.key !== before?.chosen?.key) {
      frame(withTargets([chosen]));
    } else if (hasMoved && state.acting) {
      frame(places((ship) => ship.on_map && ship.side === state.acting));
    } else if (hasMoved || isNewPhase || (before?.fight && !fight && !chosen)) {
      if (!overview() && hasMoved && !state.acting) bringIntoView(state.wake.slice(-4));
    } else if (armed.length && !chosen && fight && state !== before?.state) {
      frame([...withTargets(armed), ...places(({ key }) => key === fight.ship || key === fight.target)]);
    }
  }

  /** @param {Scene} scene */
  function draw(scene) {
    const before = shown;
    shown = scene;
    const favours = (/** @type {Scene} */ { state }) =>
      state.tides[Math.min(Math.max(state.turn, 1), state.tides.length) - 1];
    if (!before || favours(before) !== favours(scene)) render(water, tide(sea, grid, favours(scene)));
    render(under, movementMarks(scene, grid));
    if (scene.state !== before?.state) {
      render(pieces, ships(scene, grid));
      render(names, shipNames(scene, grid));
      if (before && scene.state.wake.length) animateMoves(scene, before);
    }
    pieces.classList.toggle("aiming", Boolean(scene.chosen?.targets));
    render(over, attackMarks(scene, grid));
    followAction(scene, before);
    pointer.setAttribute("d", grid.shapes([cursor]));
    return mount("sea", board.node);
  }

  return { draw, pointAt, cursor: () => labelOf(cursor) };
}
