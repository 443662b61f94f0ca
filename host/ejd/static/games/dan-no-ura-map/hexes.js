// Hex grid geometry. A hex is labelled with its column and row, as in 0312.

/** @typedef {import("./types.js").Point} Point */
/** @typedef {[column: number, row: number]} Cell */

export const WIDTH = 40; // from one centre to the next
const PITCH = (WIDTH * Math.sqrt(3)) / 2;
const RADIUS = WIDTH / Math.sqrt(3);

export const labelOf = (/** @type {Cell} */ cell) => cell.map((n) => String(n + 1).padStart(2, "0")).join("");

/** @returns {Cell} */
export const cellOf = (/** @type {string} */ label) => [
  Number(label.slice(0, 2)) - 1,
  Number(label.slice(2)) - 1,
];

/** Formats a point for an SVG path. */
export const xy = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** The point at `length` from `from`, in a direction given as an hour on a clock face.
 * @param {Point} from @param {number} hour @param {number} length */
export function towards({ x, y }, hour, length) {
  const angle = (hour * Math.PI) / 6;
  return { x: x + length * Math.sin(angle), y: y - length * Math.cos(angle) };
}

/** @param {import("./types.js").Layout} layout @param {number} columns @param {number} rows */
export function hexGrid(layout, columns, rows) {
  const inRows = layout === "rows";
  const sides = [0, 2, 4, 6, 8, 10].map((hour) => hour + Number(inRows));

  /** @returns {Point} */
  function centre(/** @type {Cell} */ [column, row]) {
    return inRows
      ? { x: WIDTH * (column + (row & 1) / 2), y: PITCH * row }
      : { x: PITCH * column, y: WIDTH * (row + (column & 1) / 2) };
  }

  /** The nearest hex, which may be off the grid. @returns {Cell} */
  function cellAt(/** @type {Point} */ point) {
    const [along, across] = inRows ? [point.x, point.y] : [point.y, point.x];
    const [a, b] = [0, 1].map((next) => {
      const line = Math.floor(across / PITCH) + next;
      const place = Math.round(along / WIDTH - (line & 1) / 2);
      return /** @type {Cell} */ (inRows ? [place, line] : [line, place]);
    });
    const away = (/** @type {Cell} */ cell) => Math.hypot(centre(cell).x - point.x, centre(cell).y - point.y);
    return away(a) <= away(b) ? a : b;
  }

  /** Every hex, and `margin` more on each side. @returns {Cell[]} */
  function cells(margin = 0) {
    const span = (/** @type {number} */ count) =>
      Array.from({ length: count + 2 * margin }, (_, n) => n - margin);
    return span(rows).flatMap((row) => span(columns).map((column) => /** @type {Cell} */ ([column, row])));
  }

  const corners = (/** @type {Cell} */ cell, size = 1) =>
    sides.map((hour) => towards(centre(cell), hour - 1, RADIUS * size));

  /** The region's edges that border a hex for which `outside` is true, clockwise.
   * @param {Cell[]} region @param {(cell: Cell) => boolean} outside */
  function edges(region, outside) {
    return region.flatMap((cell) => {
      const points = corners(cell);
      return sides.flatMap((hour, index) =>
        outside(cellAt(towards(centre(cell), hour, WIDTH))) ? [[points[index], points[(index + 1) % 6]]] : [],
      );
    });
  }

  /** The closed outlines of a region. @param {Cell[]} region */
  function outlines(region) {
    const inside = new Set(region.map(String));
    const key = (/** @type {Point} */ { x, y }) => `${Math.round(x + 0.25)} ${Math.round(y + 0.25)}`;
    const next = new Map(edges(region, (cell) => !inside.has(String(cell))).map(([a, b]) => [key(a), b]));
    const loops = [];
    for (const start of next.keys()) {
      const loop = [];
      for (let at = start, point = next.get(at); point; at = key(point), point = next.get(at)) {
        next.delete(at);
        loop.push(point);
      }
      loops.push(loop);
    }
    return loops;
  }

  const far = centre([columns - 1, rows - 1]);
  return {
    centre,
    cellAt,
    cells,
    corners,
    edges,
    outlines,
    has: (/** @type {Cell} */ [column, row]) => column >= 0 && column < columns && row >= 0 && row < rows,
    /** An SVG path that outlines each of these hexes. */
    shapes: (/** @type {Cell[]} */ region, size = 1) =>
      region.map((cell) => `M${corners(cell, size).map(xy).join("L")}Z`).join(""),
    bounds: { x: -0.7 * WIDTH, y: -0.7 * WIDTH, width: far.x + 1.9 * WIDTH, height: far.y + 1.6 * WIDTH },
  };
}

/** @typedef {ReturnType<typeof hexGrid>} Grid */
