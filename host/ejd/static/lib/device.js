// The device on the page: its lamps, PUSH buttons and keys, which the Roll screen and <ejd-controls> both draw.
// With Own die, the lamps are buttons, and the two sides' buttons say whose roll it is.

import "./sound.js";
import { ask, emit, latest, on, post } from "./api.js";
import { isDoubleTapOn } from "./debounce.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { preference, setPreference } from "./preferences.js";
import { seated } from "./screens.js";

/** @typedef {import("./events.js").Side} Side @typedef {import("./events.js").RecentRoll} RecentRoll */

const FACES = [1, 2, 3, 4, 5, 6];
/** @type {Record<string, Side>} */
const KEYS = { KeyA: "left", KeyL: "right" };
const SPIN_OVER_MS = 900; // longer than any pause of the running light

/** The button that each pointer or key holds down. @type {Map<number | string, Side>} */
const holders = new Map();
/** The lit lamps while the virtual device's light runs. @type {number[] | null} */
let spinning = null;
let spinTimer = 0;
/** @type {Side | null} */
let roller = null;
/** @type {RecentRoll[] | null} */
let recent = null;

export const byHand = () => !seated && preference("rolls") === "by hand";

/** @param {boolean} chosen */
export function setByHand(chosen) {
  setPreference("rolls", chosen ? "by hand" : "device");
  emit("hand", chosen);
}

/** From a press until its lamp lands, on any kind of device. */
export const isRolling = () => spinning !== null || Boolean(latest.table?.rolling);

/** The six lamps. `face` is lit unless the light is running. @param {number} face 0 for none */
export function lamps(face) {
  const lit = spinning ?? [face];
  const label = byHand() ? t("hand.lamps") : face ? t("lamps.lit", { face }) : t("lamps.dark");
  // A real device reports its press and its roll, but not the steps in between.
  const chasing = isRolling() && latest.device?.kind !== "virtual";
  return h(
    ".lamps",
    { role: byHand() ? "group" : "img", "aria-label": label, class: { "by-hand": byHand(), chasing } },
    FACES.map((number) => lamp(number, lit.includes(number))),
  );
}

/** @param {number} face @param {boolean} lit */
function lamp(face, lit) {
  const button = byHand() && { "aria-label": t("hand.enter", { face }), onclick: () => enter(face) };
  const attributes = { class: { lit }, "data-face": face, style: { "--lamp": face }, ...button };
  return h(button ? "button.lamp" : ".lamp", attributes, h("i.bulb"), h("b", {}, face));
}

/** One side's button. Null with a real device, which has its own. @param {Side} side */
export function sideButton(side) {
  if (byHand()) {
    const choice = { "aria-pressed": roller === side, title: t("hand.whose"), onclick: () => choose(side) };
    return h("button.roller", { ...choice, "data-side": side }, h("span", {}, t(`hand.${side}`)));
  }
  if (latest.device && latest.device.kind !== "virtual") return null;
  const attributes = {
    "aria-label": t(`push.${side}`),
    title: t(`push.${side}`),
    "data-side": side,
    "data-repeatable": true,
    disabled: latest.device?.state !== "connected",
    class: { held: isHeld(side) },
    onpointerdown: (/** @type {PointerEvent} */ event) => event.button === 0 && hold(event.pointerId, side),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    // A keyboard or a screen reader clicks without a pointer.
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.detail > 0) return;
      hold("click", side);
      release("click");
    },
  };
  return h("button.push", attributes, h("span", {}, "PUSH"));
}

/** @param {Side} side */
const isHeld = (side) => [...holders.values()].includes(side);

/** @param {number | string} holder @param {Side} side */
function hold(holder, side) {
  if (latest.device?.state !== "connected") return;
  if (!isHeld(side)) ask("/api/push", { side, down: true });
  holders.set(holder, side);
  changed();
}

/** A button comes up when the last finger leaves it. @param {number | string} holder */
function release(holder) {
  const side = holders.get(holder);
  if (!side) return;
  holders.delete(holder);
  if (!isHeld(side)) ask("/api/push", { side, down: false });
  changed();
}

/** @param {number} face */
function enter(face) {
  if (isDoubleTapOn(`lamp ${face}`)) return; // The first tap has used up the fight that it answered.
  // The time tells two rolls of one face from a repeated request.
  const revision = latest.table && (latest.table.last?.id ?? 0);
  post("/api/rolls", { face, side: roller, revision, at: performance.now() });
}

/** @param {Side} side */
function choose(side) {
  emit("roller", roller === side ? null : side);
}

function markSpin() {
  document.body.classList.toggle("spinning", isRolling());
}

/** Whatever draws the device listens for "controls". */
function changed() {
  markSpin();
  emit("controls");
}

/** A step of the running light draws nothing anew, so that a busy phone can keep up. @param {number[]} lit */
function moveLight(lit) {
  for (const lamp of document.querySelectorAll(".lamps > .lamp")) {
    lamp.classList.toggle("lit", lit.includes(Number(lamp.getAttribute("data-face"))));
  }
}

function endSpin() {
  spinning = null;
  changed();
}

/** Whether `now` is `before` with one new roll in front. @param {RecentRoll[]} now @param {RecentRoll[]} before */
function hasOneMore(now, before) {
  const faces = (/** @type {RecentRoll[]} */ rolls) => rolls.map(({ face }) => face).join("");
  const differs = faces(now) !== faces(before);
  return differs && now.length >= before.length && faces(before).startsWith(faces(now.slice(1)));
}

/** The keys roll only where the lamps can be seen, and never while a field has the keyboard.
 * @param {KeyboardEvent} event */
function onKey(event) {
  const inField =
    event.target instanceof Element && event.target.closest("input, select, textarea, [role=slider]");
  const shown = (document.querySelector("dialog:modal") ?? document).querySelector(".toy, ejd-controls");
  if (inField || !shown || shown.closest(".editing") || event.repeat) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const side = KEYS[event.code];
  // With a Japanese input method on, `key` is not the digit.
  const face = Number(/^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1]);
  if (byHand() && face) enter(face);
  else if (byHand() && side) choose(side);
  else if (side && shown.querySelector(".push")) hold(event.code, side);
}

on("lamps", (lit) => {
  const isTheLastRoll = !isRolling() && String(lit) === String(recent?.[0]?.face ?? "");
  if (isTheLastRoll) return;
  const wasRunning = spinning !== null;
  spinning = lit;
  clearTimeout(spinTimer);
  spinTimer = setTimeout(endSpin, SPIN_OVER_MS);
  if (wasRunning) moveLight(lit);
  else changed();
});
on("recent", (rolls) => {
  // The first list is history, unless the light was running when it came.
  const landed = recent ? hasOneMore(rolls, recent) : spinning !== null && rolls.length > 0;
  recent = rolls;
  if (!landed) return changed();
  endSpin();
  emit("landed", rolls[0]);
});
on("roll", () => spinning !== null && endSpin());
on("device", endSpin);
on("roller", (side) => {
  roller = side;
  changed();
});
on(["language", "hand", "table"], changed);

addEventListener("keydown", onKey);
addEventListener("keyup", (event) => release(event.code));
// On the window, since a finger may slide off its button, or the screen may change under it.
addEventListener("pointerup", (event) => release(event.pointerId));
addEventListener("pointercancel", (event) => release(event.pointerId));
addEventListener("blur", () => {
  for (const holder of [...holders.keys()]) release(holder);
});
