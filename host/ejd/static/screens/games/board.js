// An SVG board that pans and zooms by touch, mouse, wheel or buttons. Each game draws its own contents.

import { h, svg } from "../../lib/dom.js";
import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {{move(point: Point): void, end?(point: Point): void}} Drag */
/**
 * @typedef {object} BoardOptions
 * @property {string} label
 * @property {(point: Point, target: Element, onScreen: Point) => void} [onTap] `target` is what was under the finger
 * @property {(point: Point, target: Element) => Drag | null | undefined} [onDrag] return null to pan instead
 * @property {number} [closest] the highest zoom, in pixels per board unit
 */

export const strings = {
  in: msg("Zoom in"),
  out: msg("Zoom out"),
  fit: msg("Show the whole map"),
};
const t = translator(strings);
const TAP_PIXELS = 9; // a finger that travels further is dragging
const SMALLEST_TYPE_PX = 12;
const ZOOM_STEP = 1.5;

/** A placeholder that holds `node`, and whose contents `render` does not touch. */
export function mount(/** @type {string} */ id, /** @type {Element} */ node) {
  queueMicrotask(() => {
    const holder = document.getElementById(id);
    if (holder && node.parentNode !== holder) holder.replaceChildren(node);
  });
  return h("ejd-keep", { id });
}

/**
 * Draw into `svg`, in the units of `setBounds`; put `mount(id, node)` in the page.
 * @param {BoardOptions} options
 */
export function createBoard({ label, onTap, onDrag, closest = 4 }) {
  const picture = /** @type {SVGSVGElement} */ (svg("svg", { role: "group", "aria-label": label }));
  const zoomButton = (/** @type {string} */ key, /** @type {string} */ sign, /** @type {() => void} */ act) =>
    h(
      "button",
      { type: "button", "aria-label": t(key), "data-zoom": key, "data-repeatable": true, onclick: act },
      sign,
    );
  const buttons = [
    zoomButton("in", "+", () => zoom(ZOOM_STEP)),
    zoomButton("out", "−", () => zoom(1 / ZOOM_STEP)),
    zoomButton("fit", "⤢", () => fit()),
  ];
  const node = /** @type {HTMLElement} */ (h(".panzoom", {}, picture, h(".zooms", {}, buttons)));

  let bounds = { x: 0, y: 0, width: 1, height: 1 };
  let size = { width: 0, height: 0 };
  let centre = { x: 0, y: 0 };
  let scale = 0; // pixels to one unit; 0 shows the whole board, whatever its size
  /** @type {(() => void) | null} */
  let onceSized = null;
  /** What `frame` keeps in view when the board is resized. @type {{box: Box, maxScale: number} | null} */
  let framed = null;
  let isZoomedByHand = false;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{from: Point, target: Element, tap: boolean, drag?: Drag | null} | null} */
  let gesture = null;
  /** @type {{from: Point, target: Element} | null} */
  let tapped = null;

  const fitScale = () => Math.min(size.width / bounds.width, size.height / bounds.height);
  const currentScale = () => Math.max(fitScale(), Math.min(scale, closest));

  function apply() {
    if (!size.width || !size.height) return;
    const [width, height] = [size.width / currentScale(), size.height / currentScale()];
    centre = {
      x: clampCentre(centre.x, bounds.x, bounds.width, width),
      y: clampCentre(centre.y, bounds.y, bounds.height, height),
    };
    const viewBox = `${centre.x - width / 2} ${centre.y - height / 2} ${width} ${height}`;
    // Setting it paints the whole board again, even if it is the same.
    if (viewBox !== picture.getAttribute("viewBox")) picture.setAttribute("viewBox", viewBox);
    // Style sheets keep labels to this size at least, however far the board is zoomed out.
    picture.style.setProperty("--legible", String(SMALLEST_TYPE_PX / currentScale()));
  }

  /** From the window's coordinates to the board's. */
  function toBoard(/** @type {Point} */ { x, y }) {
    const { left, top } = picture.getBoundingClientRect();
    return {
      x: centre.x + (x - left - size.width / 2) / currentScale(),
      y: centre.y + (y - top - size.height / 2) / currentScale(),
    };
  }

  /** `anchor` is the point of the board that stays where it is. */
  function zoom(/** @type {number} */ factor, anchor = centre) {
    framed = null;
    isZoomedByHand = true;
    const before = currentScale();
    scale = before * factor;
    const ratio = before / currentScale();
    centre = { x: anchor.x + (centre.x - anchor.x) * ratio, y: anchor.y + (centre.y - anchor.y) * ratio };
    apply();
  }

  /** Fills the view with this box, at no more than `maxScale`. Returns false, and does nothing, while the
   * player's own zoom is in force. @param {Box} box @param {number} maxScale */
  function frame(box, maxScale) {
    if (isZoomedByHand) return false;
    framed = { box, maxScale };
    scale = Math.min(size.width / box.width, size.height / box.height, maxScale);
    centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    apply();
    return true;
  }

  function fit() {
    framed = null;
    isZoomedByHand = false;
    scale = 0;
    apply();
  }

  /** Zooms in to at least `minScale` pixels a unit, and centres this box unless all of it is in view. */
  function show(/** @type {Box} */ box, minScale = 0) {
    if (!size.width) {
      onceSized = () => show(box, minScale);
      return;
    }
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const inView =
      2 * Math.abs(middle.x - centre.x) + box.width <= size.width / currentScale() &&
      2 * Math.abs(middle.y - centre.y) + box.height <= size.height / currentScale();
    if (minScale > currentScale() || !inView) centre = middle;
    if (minScale > currentScale()) scale = minScale;
    apply();
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button > 0) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, at(event));
    picture.setPointerCapture(event.pointerId);
    // A second finger makes it a pinch, which is neither a tap nor a drag.
    gesture?.drag?.end?.(toBoard(fingers.values().next().value ?? at(event)));
    const target = /** @type {Element} */ (event.target);
    gesture = { from: at(event), target, tap: fingers.size === 1 };
  });

  picture.addEventListener("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), at(event)];
    if (!before || !gesture) return;
    if (gesture.tap) {
      if (distance(gesture.from, now) < TAP_PIXELS) return;
      gesture.tap = false;
      gesture.drag = onDrag?.(toBoard(gesture.from), gesture.target);
    }
    fingers.set(event.pointerId, now);
    if (gesture.drag) return gesture.drag.move(toBoard(now));
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return zoomBetween(other, before, now);
    pan(before, now, 1);
  });

  function pan(/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ share) {
    framed = null;
    const units = share / currentScale();
    centre = { x: centre.x - (to.x - from.x) * units, y: centre.y - (to.y - from.y) * units };
    apply();
  }

  function zoomBetween(/** @type {Point} */ other, /** @type {Point} */ from, /** @type {Point} */ to) {
    pan(from, to, 1 / 2);
    const middle = toBoard({ x: (other.x + to.x) / 2, y: (other.y + to.y) / 2 });
    zoom(Math.max(distance(other, to), 1) / Math.max(distance(other, from), 1), middle);
  }

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    picture.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId) || !gesture || fingers.size) return;
      const { tap, drag, from, target } = gesture;
      gesture = null;
      drag?.end?.(toBoard(at(event)));
      tapped = tap && type === "pointerup" ? { from, target } : null;
    });
  }

  // Taps are reported on `click`, because debounce.js suppresses the click of an accidental double tap.
  picture.addEventListener("click", () => {
    const tap = tapped;
    tapped = null;
    if (tap) onTap?.(toBoard(tap.from), tap.target, tap.from);
  });

  picture.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 33 : 1);
      zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), toBoard(at(event)));
    },
    { passive: false },
  );

  node.addEventListener("keydown", (event) => {
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
    if (factor && !event.ctrlKey && !event.metaKey) zoom(factor);
  });

  new ResizeObserver(() => {
    size = { width: node.clientWidth, height: node.clientHeight };
    if (framed) frame(framed.box, framed.maxScale);
    else apply();
    const waiting = onceSized;
    onceSized = null;
    waiting?.();
  }).observe(node);

  function setBounds(/** @type {Box} */ box) {
    bounds = box;
    apply();
  }

  return { node, svg: picture, setBounds, fit, show, frame, toBoard };
}

const at = (/** @type {MouseEvent} */ event) => ({ x: event.clientX, y: event.clientY });
const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Clamps a viewport's centre so that it stays inside a span. A viewport wider than the span is centred.
 * @param {number} middle @param {number} start @param {number} length @param {number} window
 */
function clampCentre(middle, start, length, window) {
  if (window >= length) return start + length / 2;
  return Math.min(Math.max(middle, start + window / 2), start + length - window / 2);
}
