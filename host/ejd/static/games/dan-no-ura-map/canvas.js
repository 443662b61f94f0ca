// The map editor's canvas: the photo of the board, the hex grid over it, and the painted hexes.

import { announce, render, svg } from "../../lib/dom.js";
import { createBoard, mount } from "../../screens/games/board.js";
import { hexGrid, labelOf, xy } from "./hexes.js";
import { isConvex, projection } from "./perspective.js";
import { tideArrow } from "./sea.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./hexes.js").Cell} Cell */
/** @typedef {{address: string, width: number, height: number}} Photo */

export const SIGNS = [".", "#", ",", "<", "x", "h", "H", "A", "g", "G"];
const STARTS = "hHAgG";
const WATER = `.<${STARTS}`;
const PHOTO_PX = 1600; // enough for 60 hexes, and small enough for the browser's storage
const MAX_PHOTO_BYTES = 30_000_000;
const MAX_PHOTO_PIXELS = 65_000_000; // each takes 4 bytes of memory while the photo is scaled down
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Counts an image's pixels without decoding it. Returns 0 if the file is not an image.
 * @param {Blob} file */
async function countPixels(file) {
  const image = new Image();
  await new Promise((resolve) => {
    Object.assign(image, { onload: resolve, onerror: resolve, src: URL.createObjectURL(file) });
  });
  URL.revokeObjectURL(image.src);
  return image.naturalWidth * image.naturalHeight;
}

/** Returns the scaled photo, or the key of an error message.
 * @param {Blob} file @returns {Promise<Photo | "trace.badPhoto" | "trace.largePhoto">} */
export async function readPhoto(file) {
  if (file.size > MAX_PHOTO_BYTES) return "trace.largePhoto";
  if ((await countPixels(file)) > MAX_PHOTO_PIXELS) return "trace.largePhoto";
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return "trace.badPhoto";
  const scale = PHOTO_PX / Math.max(image.width, image.height);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return { address: canvas.toDataURL("image/jpeg", 0.8), width, height };
}

/**
 * @param {object} owner
 * @param {() => import("./types.js").Draft} owner.draft
 * @param {() => "corners" | "paint" | "pan"} owner.mode
 * @param {(cell: Cell, first: boolean) => void} owner.paint `first` is true at the start of a stroke
 * @param {() => void} owner.changed
 */
export function createCanvas({ draft, mode, paint, changed }) {
  const board = createBoard({ label: t("trace.board"), onTap: (point) => brush(point, true), onDrag });
  const [backdrop, painted, handles] = [1, 2, 3].map(() => svg("g"));
  board.svg.append(backdrop, painted, handles);
  board.svg.classList.add("canvas");
  board.svg.tabIndex = 0;
  /** @type {Photo | null} */
  let photo = null;
  /** @type {Cell} */
  let cursor = [0, 0];

  function geometry() {
    const { grid: layout, signs, corners } = draft();
    const [right, bottom] = [signs[0].length - 1, signs.length - 1];
    const grid = hexGrid(layout, right + 1, bottom + 1);
    /** @type {Cell[]} */
    const cells = [
      [0, 0],
      [right, 0],
      [right, bottom],
      [0, bottom],
    ];
    const onGrid = cells.map(grid.centre);
    const onScreen = (photo && corners) || onGrid;
    return { grid, warp: projection(onGrid, onScreen), unwarp: projection(onScreen, onGrid) };
  }

  /** @param {Point} point @param {boolean} first */
  function brush(point, first) {
    const { grid, unwarp } = geometry();
    const cell = grid.cellAt(unwarp(point));
    if (mode() === "paint" && grid.has(cell)) paint(cell, first);
  }

  /** @param {number} index @param {Point} point */
  function moveCorner(index, point) {
    const corners = draft().corners?.with(index, point);
    if (!corners || !isConvex(corners)) return;
    draft().corners = corners;
    changed();
  }

  /** @param {Point} from @param {Element} target */
  function onDrag(from, target) {
    const corner = target.closest("[data-corner]")?.getAttribute("data-corner");
    if (corner) return { move: (/** @type {Point} */ point) => moveCorner(Number(corner), point) };
    if (mode() !== "paint") return null;
    brush(from, true);
    let last = from;
    return {
      move(/** @type {Point} */ to) {
        // Pointer events of a quick stroke are far apart, so paint the points between them too.
        const count = Math.ceil(Math.hypot(to.x - last.x, to.y - last.y) / 6);
        for (let n = 1; n <= count; n++) {
          brush(
            { x: last.x + ((to.x - last.x) * n) / count, y: last.y + ((to.y - last.y) * n) / count },
            false,
          );
        }
        last = to;
      },
    };
  }

  board.svg.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    const corner = /** @type {Element} */ (event.target).getAttribute("data-corner");
    const point = corner && draft().corners?.[Number(corner)];
    if (step && point) moveCorner(Number(corner), { x: point.x + 4 * step[0], y: point.y + 4 * step[1] });
    else if (step) {
      const next = /** @type {Cell} */ ([cursor[0] + step[0], cursor[1] + step[1]]);
      cursor = geometry().grid.has(next) ? next : [0, 0];
      announce(`${labelOf(cursor)}${t("list")}${t(`sign.${draft().signs[cursor[1]][cursor[0]]}`)}`);
      changed();
    } else if (event.key !== "Enter" && event.key !== " ") return;
    else if (mode() === "paint" && geometry().grid.has(cursor)) paint(cursor, true);
    event.preventDefault();
  });

  /** @param {Photo | null} chosen */
  function setPhoto(chosen) {
    photo = chosen;
    render(
      backdrop,
      photo && svg("image", { href: photo.address, width: photo.width, height: photo.height }),
    );
    if (!photo) return;
    const { width, height } = photo;
    const inset = [
      [0.1, 0.1],
      [0.9, 0.1],
      [0.9, 0.9],
      [0.1, 0.9],
    ];
    draft().corners ??= inset.map(([x, y]) => ({ x: x * width, y: y * height }));
  }

  function draw() {
    const { signs, tide, corners } = draft();
    const { grid, warp } = geometry();
    const shapes = (/** @type {Cell[]} */ cells, size = 1) =>
      cells.map((cell) => `M${grid.corners(cell, size).map(warp).map(xy).join("L")}Z`).join("");
    const all = (/** @type {string} */ sign) =>
      grid.cells().filter(([column, row]) => sign.includes(signs[row][column]));
    const arrows = all(WATER)
      .filter(([column, row]) => tide[row][column])
      .map((cell) => tideArrow(grid.centre(cell), tide[cell[1]][cell[0]], warp));
    const aligning = mode() === "corners" && photo !== null;
    render(
      painted,
      !aligning &&
        SIGNS.map((sign) =>
          svg("path.sign", {
            "data-sign": sign,
            d: shapes(all(sign === "." ? sign + STARTS : sign), STARTS.includes(sign) ? 0.75 : 1),
          }),
        ),
      svg("path.grid", { d: shapes(grid.cells()) }),
      !aligning && svg("path.flow", { d: arrows.join("") }),
      svg("path.cursor", { d: shapes([cursor]) }),
    );
    const handle = (/** @type {Point} */ { x, y }, /** @type {number} */ index) =>
      svg(
        "g.corner",
        {
          "data-corner": index,
          tabindex: 0,
          role: "img",
          "aria-label": t("trace.corner", { number: index + 1 }),
          transform: `translate(${x} ${y})`,
        },
        svg("path.grip", { d: "M0 0h.01" }),
        svg("path.pin", { d: "M0 0h.01" }),
      );
    render(handles, aligning && corners?.map(handle));
    board.svg.classList.toggle("on-photo", photo !== null);
    // Leave a margin, because a corner hex may lie outside the photo.
    board.setBounds(
      photo ? { x: -100, y: -100, width: photo.width + 200, height: photo.height + 200 } : grid.bounds,
    );
    return mount("canvas", board.node);
  }

  return { draw, setPhoto };
}
