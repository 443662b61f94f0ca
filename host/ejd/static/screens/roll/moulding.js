// The bat-shaped plastic case. It is drawn in a 100 x 100 box, which is stretched to fill the screen.

import { svg } from "../../lib/dom.js";

/** @typedef {[number, number]} Point */

/** The left half, from between the ears round to the tail: a start, then a control point and an end for each curve.
 * @type {Record<string, Point[]>} */
// biome-ignore format: one curve a line
const HALF = {
  sideways: [
    [50, 8],
    [48, 8], [46.6, 9],
    [45.6, 3], [43.6, 0.8], // the ear
    [42.4, 5], [42.2, 11],
    [27, 17], [15, 2], // the wrist
    [4, 8], [1, 38],
    [-0.4, 62], [2.4, 92], // the tip
    [9, 76], [17, 97],
    [24.5, 80], [33.5, 97],
    [43, 84], [50, 99],
  ],
  upright: [
    [50, 4.4],
    [48, 4.4], [46, 4.8],
    [44.6, 1.6], [42.4, 0.5],
    [40.6, 2.4], [39.6, 4.8],
    [27, 13], [15, 2],
    [4, 9], [1.2, 38],
    [0, 62], [2.4, 95],
    [9, 78], [17.5, 98],
    [25, 82], [35, 98],
    [42, 93.5], [50, 99.4],
  ],
};

/** The height of each of the two bands under the case. @type {Record<string, number>} */
const EDGE = { sideways: 0.85, upright: 0.4 };

/** @param {Point[]} half */
function outline(half) {
  const mirrored = half.map(([x, y]) => [100 - x, y]).reverse();
  const [start, ...curves] = [...half, ...mirrored.slice(1)];
  return `M${start}Q${curves.join(" ")}z`;
}

/** A groove from the wrist to each point of the wing's edge. @param {Point[]} half */
function ribs(half) {
  const [wristX, wristY] = half[8];
  const rib = (/** @type {Point} */ [x, y], /** @type {(x: number) => number} */ place) =>
    `M${place(wristX)},${wristY + 2}Q${place(x - (x - wristX) * 0.15)},40 ${place(x)},${y - 2}`;
  const points = [half[12], half[14], half[16]];
  return points.map((point) => rib(point, (x) => x) + rib(point, (x) => 100 - x)).join("");
}

/** @param {string} lie "sideways" or "upright" */
function shell(lie) {
  const d = outline(HALF[lie]);
  // Upright, the wings point at the two players.
  const transform = lie === "upright" ? "matrix(0 1 1 0 0 0)" : null;
  const clip = `case-${lie}`;
  return svg(
    `svg.moulding.${lie}`,
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    svg("clipPath", { id: clip }, svg("path", { d })),
    svg(
      "radialGradient",
      { id: `plastic-${lie}`, cx: 0.45, cy: 0.3, r: 0.75 },
      svg("stop", { offset: 0, "stop-color": "#f7f0de" }),
      svg("stop", { offset: 0.6, "stop-color": "#e7dcc2" }),
      svg("stop", { offset: 1, "stop-color": "#cdbf9f" }),
    ),
    // The case's thickness. A drop-shadow filter takes a slow phone longer to paint than all the rest.
    ["#6d6148", "#9b8c6b"].map((fill, index) =>
      svg("path", { d, fill, transform: `translate(0 ${(2 - index) * EDGE[lie]}) ${transform ?? ""}` }),
    ),
    svg(
      "g",
      { transform },
      svg("path", { d, fill: `url(#plastic-${lie})` }),
      svg(
        "g",
        { "clip-path": `url(#${clip})` },
        svg("path.rib-light", { d: ribs(HALF[lie]) }),
        svg("path.rib", { d: ribs(HALF[lie]) }),
        ["stripe", "gap", "bevel", "edge"].map((band) => svg(`path.${band}`, { d })),
      ),
    ),
  );
}

export const moulding = () => Object.keys(HALF).map(shell);
