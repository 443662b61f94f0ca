// The map itself: scenery, roads and boxes. The game and the editor both draw on it.

import { svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";

/** @typedef {import("./war.js").Land} Land @typedef {import("./war.js").Point} Point */

const MARGIN = { across: 100, above: 72, below: 76 };
const FAR = 6000;

/** @param {Land} land @param {number} [spare] extra margin on every side */
export function boundsOf(land, spare = 0) {
  const places = Object.values(land.boxes).map(({ at }) => at);
  const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN.across - spare, Math.min(...ys) - MARGIN.above - spare];
  const [right, bottom] = [Math.max(...xs) + MARGIN.across + spare, Math.max(...ys) + MARGIN.below + spare];
  return { x, y, width: right - x, height: bottom - y };
}

/** A smooth closed path through the midpoints of a polygon's sides. @param {Point[]} shore */
function coast(shore) {
  const middle = (/** @type {number} */ n) => {
    const [one, next] = [shore[n % shore.length], shore[(n + 1) % shore.length]];
    return `${(one[0] + next[0]) / 2} ${(one[1] + next[1]) / 2}`;
  };
  return `M${middle(0)}${shore.map((_, n) => `Q${shore[(n + 1) % shore.length].join(" ")} ${middle(n + 1)}`).join("")}Z`;
}

/** @param {Point} at */
const translation = ([x, y]) => `translate(${x} ${y})`;

/** @param {Land} land */
export function scenery(land) {
  const waves = svg(
    "pattern",
    { id: "ohama-waves", width: 44, height: 24, patternUnits: "userSpaceOnUse" },
    svg("path.wave", {
      d: "M0 12a22 14 0 0 1 44 0M-22 24a22 14 0 0 1 44 0a22 14 0 0 1 44 0M8 12a14 8 0 0 1 28 0",
    }),
  );
  const waters = land.waters
    .filter((shore) => shore.length > 2)
    .map(coast)
    .map((d) => [
      svg("path.shore", { d }),
      svg("path.water", { d }),
      svg("path", { d, fill: "url(#ohama-waves)" }),
    ]);
  const hills = land.hills.map((at) =>
    svg(
      "g.hill",
      { transform: translation(at) },
      svg("path.far", { d: "M-6 18Q14-40 26-22T58 18Z" }),
      svg("path", { d: "M-50 22Q-22-2-12-26T8-22Q20 6 40 22Z" }),
      svg("path.ridge", { d: "M-5-30Q-12-6-26 12M-2-12Q4 4 0 16" }),
    ),
  );
  const roads = land.roads.map(([one, other]) => {
    const d = `M${land.boxes[one].at.join(" ")}L${land.boxes[other].at.join(" ")}`;
    return [svg("path.verge", { d }), svg("path.road", { d })];
  });
  const paper = svg("rect.paper", { x: -FAR, y: -FAR, width: 2 * FAR, height: 2 * FAR });
  return svg(
    "g.scenery",
    { key: "scenery", "aria-hidden": true },
    svg("defs", {}, waves),
    paper,
    waters,
    hills,
    roads,
  );
}

/**
 * A box, drawn as a button. `look` is its highlight: "choice", "chosen", "target" or "attack".
 * @param {string} key @param {import("./war.js").Box} box
 * @param {{holder?: string, look?: string, label: string, tap: (key: string) => void}} shown
 * @param {unknown} [pieces]
 */
export function place(key, { name, at, recruiting, city }, { holder, look, label, tap }, pieces) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    tap(key);
  };
  const ground = city
    ? [
        svg("rect.ground", { x: -74, y: -30, width: 148, height: 62, rx: 6 }),
        svg("path.roof", { d: "M-94-34Q-62-34-50-58H50Q62-34 94-34Q86-24 74-24H-74Q-86-24-94-34Z" }),
      ]
    : svg("rect.ground", { x: -44, y: -30, width: 88, height: 60, rx: 30 });
  const flag =
    recruiting &&
    svg(
      "g.flag",
      { transform: city ? "translate(116 -12)" : null },
      svg("path", { d: "M-38-14V-66" }),
      svg("path.cloth", { d: "M-38-66h44l-10 12 10 12h-44z" }),
    );
  const attributes = {
    key,
    "data-box": key,
    "data-look": look,
    "data-side": holder,
    transform: translation(at),
  };
  return svg(
    "g.place",
    { ...attributes, class: { city }, role: "button", tabindex: 0, "aria-label": label, onkeydown },
    svg("rect.halo", { x: -92, y: -58, width: 184, height: 132, rx: 30 }),
    ground,
    flag,
    pieces,
    svg("text.name", { y: 63 }, say(name)),
  );
}

/** The key of the box that was tapped. @param {Element} target */
export const boxOf = (target) => target.closest("[data-box]")?.getAttribute("data-box") ?? null;
