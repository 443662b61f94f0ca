// The four boards, and how the firmware gets onto one. A board is 51 by 21 mm, drawn at 4 units a millimetre.

import { svg } from "../../lib/dom.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Board} Board */

const PITCH = 10.16;
const BOOTSEL = { x: 48, y: 56 };

/** @param {string} kind @param {number} x @param {number} y @param {number} width @param {number} height */
export const box = (kind, x, y, width, height, rx = 2) => svg(`rect.${kind}`, { x, y, width, height, rx });

/** @param {string} kind @param {number} x @param {number} y @param {unknown} words */
export const text = (kind, x, y, words) => svg(`text.${kind}`, { x, y }, words);

/** @param {string} viewBox @param {string} label @param {...unknown} content */
export function picture(viewBox, label, ...content) {
  return svg("svg.picture", { viewBox, role: "img", "aria-label": label }, content);
}

/** Seen from above, with USB on the left. @param {Board} board */
function drawing(board) {
  const pads = Array.from({ length: 20 }, (_, index) =>
    [0, 74].map((y) => box("pad", 2.3 + index * PITCH, y, 6.4, 10, 3)),
  );
  return [
    box("pcb", 0, 0, 204, 84),
    pads,
    box("metal", -6, 26, 24, 32),
    box("white", BOOTSEL.x - 9, BOOTSEL.y - 6, 18, 12, 5),
    box("chip", 84, 25, 34, 34),
    board.wireless ? box("metal", 128, 20, 42, 44) : text("large", 160, 47, board.title),
    board.wireless && svg("path.aerial", { d: "M180 42l20-16v32z" }),
  ];
}

/** @param {Board} board */
export const boardPicture = (board) => picture("-10 -4 218 92", t("picture.board", board), drawing(board));

/** @param {Board} board */
export function bootselPicture(board) {
  return picture(
    "-96 -6 306 130",
    t("picture.bootsel"),
    drawing(board),
    text("silk", BOOTSEL.x + 3, 34, "BOOTSEL"),
    svg("circle.ring", { cx: BOOTSEL.x, cy: BOOTSEL.y, r: 15 }),
    svg("path.arrow", { d: `M${BOOTSEL.x} 118V76m-7 9l7-9 7 9` }),
    text("order", BOOTSEL.x + 16, 114, "1"),
    svg("path.cable", { d: "M-92 42h30" }),
    box("plug", -66, 26, 34, 32, 5),
    box("metal", -32, 31, 16, 22),
    svg("path.arrow", { d: "M-62 12h44m-9-7l9 7-9 7" }),
    text("order", -76, 18, "2"),
  );
}

/** @param {string} drive */
export function dragPicture(drive) {
  return picture(
    "0 0 306 130",
    t("new.drag"),
    svg("path.white", { d: "M24 26h40l16 16v58H24z" }),
    text("ink", 52, 76, ".uf2"),
    svg("path.arrow", { d: "M96 58q44-34 88 0m-2-12l2 12-12 1" }),
    box("metal", 196, 56, 88, 36, 6),
    svg("circle.pcb", { cx: 270, cy: 80, r: 4 }),
    text("caption", 240, 114, drive),
  );
}
