// The sea chart: shores, hexes, the western line and the tide.

import { svg } from "../../lib/dom.js";
import { towards, xy } from "./hexes.js";
import { t } from "./strings.js";

/** @typedef {import("./hexes.js").Cell} Cell */
/** @typedef {import("./hexes.js").Grid} Grid */
/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Sea} Sea */

const MARGIN = 12; // extra hexes of scenery, to fill a window whose shape differs from the map's
const WET = ".,<";

/** @param {Sea} sea @param {Grid} grid */
export function scenery({ ground }, grid) {
  const nearest = (/** @type {number} */ index, /** @type {number} */ count) =>
    Math.min(Math.max(index, 0), count - 1);
  const signOf = (/** @type {Cell} */ [column, row]) =>
    ground[nearest(row, ground.length)][nearest(column, ground[0].length)];
  const all = (/** @type {string} */ signs, margin = 0) =>
    grid.cells(margin).filter((cell) => signs.includes(signOf(cell)));
  const shore = (/** @type {string} */ signs) => grid.outlines(all(signs, MARGIN)).map(rounded).join("");

  const [shoals, land] = [shore("#,"), shore("#")];
  const hills = all("#", MARGIN)
    .filter((cell) => !grid.edges([cell], (next) => signOf(next) !== "#").length)
    .map(grid.centre)
    .filter((point) => scatter(point, 1) > -0.15)
    .sort((a, b) => a.y - b.y);
  const line = grid.edges(all("<"), (cell) => grid.has(cell) && ".,".includes(signOf(cell)));
  return [
    [46, 30, 14].map((width) => svg("path.depth", { d: shoals, "stroke-width": width })),
    svg("path.shoal", { d: shoals }),
    svg("path.land", { d: land }),
    svg("path.hills", { d: hills.map(hill).join("") }),
    svg("path.beyond", { d: grid.shapes(all("<")) }),
    svg("path.hexes", { d: grid.shapes(all(WET)) }),
    svg("path.off", { d: grid.shapes(all("x", MARGIN), 1.03) }),
    svg("path.west", { d: line.map(([a, b]) => `M${xy(a)}L${xy(b)}`).join("") }),
  ];
}

/** @param {Sea} sea @param {Grid} grid */
export const hexesBeyondTheLine = ({ ground }, grid) =>
  grid.cells().filter(([column, row]) => ground[row][column] === "<");

/** The name of the western line, written along the hexes beyond it. @param {Sea} sea @param {Grid} grid */
export function lineName(sea, grid) {
  const beyond = hexesBeyondTheLine(sea, grid);
  if (!beyond.length) return null;
  const { x, y, width, height } = boxAround(beyond.map(grid.centre));
  const middle = { x: x + width / 2, y: y + height / 2 };
  return svg("text.line-name", { ...middle, class: { upright: height > width } }, t("line"));
}

/** @param {Point[]} points @param {number} [margin] */
export function boxAround(points, margin = 0) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** @param {Sea} sea @param {Grid} grid @param {string | null} favours */
export function tide({ ground, tide: hours }, grid, favours) {
  const marks = grid
    .cells()
    .filter(([column, row]) => ".<".includes(ground[row][column]))
    .map((cell) => {
      const hour = hours[cell[1]][cell[0]] + (favours === "genji" ? 6 : 0);
      return favours
        ? tideArrow(grid.centre(cell), hour)
        : `M${xy(grid.centre(cell))}m-8 0q2-3 4 0t4 0t4 0t4 0`;
    });
  return svg("path.flow", { key: String(favours), "data-favours": favours, d: marks.join("") });
}

/** The path of a wavy arrow. `warp` projects it onto a photo.
 * @param {Point} centre @param {number} hour @param {(point: Point) => Point} [warp] */
export function tideArrow(centre, hour, warp = (point) => point) {
  const at = (/** @type {number} */ ahead, aside = 0) =>
    xy(warp(towards(towards(centre, hour, ahead), hour + 3, aside)));
  return `M${at(-11)}Q${at(-7, -4)} ${at(-3)}T${at(5)}L${at(11)}M${at(6, -4)}L${at(11)}L${at(6, 4)}`;
}

/** A pseudo-random number from -1 to 1, always the same for one point. @param {Point} point @param {number} salt */
function scatter({ x, y }, salt) {
  return (Math.sin(x * 12.9898 + y * 78.233 + salt) * 43758.5453) % 1;
}

/** Smooths a hex outline into an irregular shoreline. @param {Point[]} loop */
function rounded(loop) {
  const between = (/** @type {Point[]} */ points) =>
    points.map((a, index) => {
      const b = points[(index + 1) % points.length];
      return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    });
  const points = between(loop).map((p) => ({ x: p.x + 3.5 * scatter(p, 2), y: p.y + 3.5 * scatter(p, 3) }));
  const middles = between(points);
  const curves = points.map((point, index) => `Q${xy(point)} ${xy(middles[index])}`);
  return `M${xy(middles[middles.length - 1])}${curves.join("")}Z`;
}

/** @param {Point} point */
function hill(point) {
  const size = 1 + 0.35 * scatter(point, 4);
  const [x, y] = [point.x + 8 * scatter(point, 5), point.y + 6 + 5 * scatter(point, 6)];
  const at = (/** @type {number} */ across, /** @type {number} */ up) =>
    xy({ x: x + across * size, y: y - up * size });
  return `M${at(-19, 0)}Q${at(-11, 5)} ${at(-7, 13)}Q${at(-3, 20)} ${at(1, 12)}Q${at(4, 6)} ${at(7, 9)}Q${at(10, 12)} ${at(13, 6)}Q${at(15, 2)} ${at(20, 0)}`;
}
