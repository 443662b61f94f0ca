// <ejd-controls face="3">: the six lamps, between the virtual device's PUSH buttons.
// For a player with a die of their own, the lamps are buttons, and the wings say whose roll it is.

import { ask, emit, latest, on, post } from "./api.js";
import { h, render, svg } from "./dom.js";
import { t } from "./i18n.js";
import { preference, setPreference } from "./preferences.js";
import { FACES } from "./verdict.js";

export { soundOn } from "./sound.js";

/** @typedef {import("./events.js").Side} Side */

/** @type {Record<string, Side>} */
const KEYS = { KeyA: "left", KeyL: "right" };
/** A seat's link leads to its own game, and to nothing that the whole table shares. */
export const seated = new URLSearchParams(location.search).has("seat");
const SPIN_OVER_MS = 900; // longer than any pause of the running light

/** @type {Set<Side>} */
const held = new Set();
/** The lit lamps while the virtual device's light runs. @type {number[] | null} */
let spinning = null;
let spinTimer = 0;
/** @type {Side | null} */
let roller = null;

export const byHand = () => !seated && preference("rolls") === "by hand";

/** @param {boolean} chosen */
export function setByHand(chosen) {
  setPreference("rolls", chosen ? "by hand" : "device");
  emit("hand", chosen);
}

class Controls extends HTMLElement {
  static observedAttributes = ["face"];

  connectedCallback() {
    this.draw();
  }

  attributeChangedCallback() {
    this.draw();
  }

  draw() {
    const face = Number(this.getAttribute("face"));
    const lit = spinning ?? [face];
    const label = byHand() ? t("hand.lamps") : face ? t("lamps.lit", { face }) : t("lamps.dark");
    const lamps = FACES.map((number) => lamp(number, lit.includes(number)));
    const row = { role: byHand() ? "group" : "img", "aria-label": label, class: { "by-hand": byHand() } };
    render(this, wing("left"), h(".lamps", row, lamps), wing("right"));
  }
}

/** @param {number} face @param {boolean} lit */
function lamp(face, lit) {
  const bulb = svg(
    "svg",
    { viewBox: "0 0 40 40" },
    svg("circle.bezel", { cx: 20, cy: 20, r: 18.5 }),
    svg("circle.lens", { cx: 20, cy: 20, r: 14.5 }),
    svg("circle.core", { cx: 20, cy: 20, r: 7.5 }),
    svg("path.glint", { d: "M10.5 17a10 10 0 0 1 6.5-6.5" }),
  );
  const button = byHand() && { "aria-label": t("hand.enter", { face }), onclick: () => enter(face) };
  return h(button ? "button.lamp" : ".lamp", { class: { lit }, ...button }, bulb, h("b", {}, face));
}

/** @param {Side} side */
function wing(side) {
  if (byHand()) {
    const choice = { "aria-pressed": roller === side, title: t("hand.whose"), onclick: () => choose(side) };
    return h(".wing", {}, h("button.roller", { ...choice, "data-side": side }, t(`hand.${side}`)));
  }
  if (latest.device?.kind !== "virtual") return h(".wing", {}, h(".grille"));
  const button = {
    "aria-label": t(`push.${side}`),
    title: t(`push.${side}`),
    "data-side": side,
    "data-repeatable": true,
    disabled: latest.device.state !== "connected",
    class: { held: held.has(side) },
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      push(side, true);
    },
    onpointerup: () => push(side, false),
    onpointercancel: () => push(side, false),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    // A keyboard or a screen reader clicks without a pointer.
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.detail > 0) return;
      push(side, true);
      push(side, false);
    },
  };
  return h(".wing", {}, h("button.push", button, "PUSH", h("small", {}, t("virtual"))));
}

/** @param {Side} side @param {boolean} down */
function push(side, down) {
  if (held.has(side) === down) return;
  held[down ? "add" : "delete"](side);
  ask("/api/push", { side, down });
  drawAll();
}

/** @param {number} face */
function enter(face) {
  post("/api/rolls", { face, side: roller });
}

/** @param {Side} side */
function choose(side) {
  roller = roller === side ? null : side;
  drawAll();
}

function markSpin() {
  document.body.classList.toggle("spinning", spinning !== null || Boolean(latest.table?.rolling));
}

function drawAll() {
  markSpin();
  for (const controls of document.querySelectorAll("ejd-controls"))
    if (controls instanceof Controls) controls.draw();
}

function endSpin() {
  spinning = null;
  drawAll();
}

/** The keys roll only where the lamps can be seen, and never while something else takes them.
 * @param {KeyboardEvent} event */
function onKey(event) {
  const elsewhere =
    event.target instanceof Element && event.target.closest("input, select, textarea, [role=slider]");
  const controls = (document.querySelector("dialog:modal") ?? document).querySelector("ejd-controls");
  if (elsewhere || !controls || controls.closest(".editing") || event.repeat) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const side = KEYS[event.code];
  // With a Japanese input method on, `key` is not the digit.
  const face = Number(/^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1]);
  if (byHand() && face) enter(face);
  else if (byHand() && side) choose(side);
  else if (side && controls.querySelector(".push")) push(side, true);
}

on("lamps", (lit) => {
  if (!latest.table?.rolling && spinning === null && String(lit) === String(latest.table?.last?.face ?? ""))
    return;
  spinning = lit;
  clearTimeout(spinTimer);
  spinTimer = setTimeout(endSpin, SPIN_OVER_MS);
  drawAll();
});
on("roll", () => spinning !== null && endSpin());
on("device", endSpin);
on("roller", (side) => {
  roller = side;
  drawAll();
});
on(["language", "hand"], drawAll);
on("table", markSpin);

addEventListener("keydown", onKey);
addEventListener("keyup", (event) => KEYS[event.code] && push(KEYS[event.code], false));
addEventListener("blur", () => {
  for (const side of [...held]) push(side, false);
});

customElements.define("ejd-controls", Controls);
