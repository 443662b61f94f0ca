// The map on the page: draws a scene, keeps the action in view, and turns taps and keys into hexes.

import { announce, render, svg } from "../../lib/dom.js";
import { createBoard, mount } from "../../screens/games/board.js";
import { cellOf, hexGrid, labelOf, WIDTH } from "./hexes.js";
import { attackMarks, movementMarks, shipLabel, ships } from "./pieces.js";
import { scenery, tide } from "./sea.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Scene} Scene */

const FINGER_PX = 36; // a map with smaller hexes than this opens zoomed in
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
  const board = createBoard({
    label: t("board"),
    closest: 2.5,
    onTap(point) {
      const cell = grid.cellAt(point);
      if (grid.has(cell)) cursor = cell;
      choose(grid.has(cell) ? labelOf(cell) : null);
    },
  });
  const [water, under, pieces, over] = [1, 2, 3, 4].map(() => svg("g"));
  const pointer = svg("path.cursor");
  board.svg.append(
    svg("g", {}, scenery(sea, grid), water),
    svg("g.changing", {}, under, pieces, over, pointer),
  );
  board.svg.classList.add("sea");
  board.svg.setAttribute("role", "application");
  board.svg.tabIndex = 0;
  board.setBounds(grid.bounds);

  /** @type {Scene | undefined} */
  let shown;
  let cursor = cellOf("0101");

  /** @param {string[]} labels @param {number} [minScale] */
  function bringIntoView(labels, minScale) {
    const points = labels.map((label) => grid.centre(cellOf(label)));
    if (!points.length) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs) - WIDTH, Math.min(...ys) - WIDTH];
    board.show({ x, y, width: Math.max(...xs) + WIDTH - x, height: Math.max(...ys) + WIDTH - y }, minScale);
  }

  /** Puts the keyboard's cursor on a hex, and says what is there. @param {string} label */
  function pointAt(label) {
    cursor = cellOf(label);
    pointer.setAttribute("d", grid.shapes([cursor]));
    bringIntoView([label]);
    const ship = shown?.state.ships.find(({ at, on_map }) => on_map && at === label);
    const [cost, odds] = [shown?.chosen?.reach?.[label], ship && shown?.chosen?.targets?.[ship.key]];
    const what = ship ? shipLabel(ship) : t(`sign.${sea.ground[cursor[1]][cursor[0]]}`);
    announce(
      [label, what, cost && t("cost", { cost }), odds && t("odds", odds)].filter(Boolean).join(t("list")),
    );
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

  /** Animates the ship that has just moved along its path. @param {string[]} wake */
  function animateMove(wake) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = wake
      .map((label) => grid.centre(cellOf(label)))
      .map(({ x, y }) => ({ translate: `${x}px ${y}px` }));
    const mover = shown?.state.ships.find(({ at, state }) => at === wake.at(-1) && state !== "eliminated");
    pieces
      .querySelector(`[data-ship="${mover?.key}"]`)
      ?.animate(frames, { duration: SAIL_MS, easing: "ease-in-out" });
  }

  /** @param {Scene} scene */
  function followAction({ state, fight }, /** @type {Scene | undefined} */ before) {
    const places = (/** @type {(ship: import("./types.js").Ship) => unknown} */ wanted) =>
      state.ships.filter(wanted).map(({ at }) => at);
    const ready = places((ship) => ship.reach ?? ship.targets);
    if (!before) {
      const side = state.acting ?? state.side;
      bringIntoView(
        places((ship) => ship.on_map && ship.side === (side ?? ship.side)),
        FINGER_PX / WIDTH,
      );
      cursor = cellOf(ready[0] ?? "0101");
    } else if (state.wake.length && String(state.wake) !== String(before.state.wake)) {
      animateMove(state.wake);
      if (!state.acting) bringIntoView(state.wake.slice(-4));
    } else if (fight && JSON.stringify(fight) !== JSON.stringify(before.fight)) {
      bringIntoView(places(({ key }) => key === fight.ship || key === fight.target));
    } else if (
      state.acting !== before.state.acting ||
      (state.phase !== before.state.phase && state.turn > 1)
    ) {
      bringIntoView(ready);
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
    if (scene.state !== before?.state) render(pieces, ships(scene, grid));
    pieces.classList.toggle("aiming", Boolean(scene.chosen?.targets));
    render(over, attackMarks(scene, grid));
    followAction(scene, before);
    pointer.setAttribute("d", grid.shapes([cursor]));
    return mount("sea", board.node);
  }

  return { draw, pointAt, cursor: () => labelOf(cursor) };
}
