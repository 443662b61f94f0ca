// One intention is one step. For a moment after a tap, the control under that finger takes no other, if the
// tap sent a step or put something else there. Enter and Space are held back in the same way.
// A control that is meant to be tapped in quick succession has the attribute data-repeatable.

// Longer than the systems' own double click, and shorter than a look at what the first tap did.
const DOUBLE_MS = 700;
const AFTER_THE_ANSWER_MS = 250;
const WOBBLE_PX = 32;
const CONTROLS = "button, a, label, input, summary, [role=button], [role=slider]";
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=submit], [type=file])";

/**
 * @typedef {object} Tap
 * @property {Element} control
 * @property {string} label what the control said
 * @property {{x: number, y: number} | null} point null for a key
 * @property {string} key
 * @property {number} until
 * @property {boolean} stepped it sent a step
 * @property {number} unanswered
 * @property {Element | null} held what was under the finger at the last drawing; a scroll changes nothing
 * @property {Element | null} forwardedTo the box that a tapped label is about to click
 * @property {string} [thing] what a board said that it was on
 * @property {string} [follows] the thing of the tap just before it
 */

/** @type {Tap | null} */
let last = null;
let dropKeyClick = false;
let timer = 0;
const watcher = new MutationObserver(mark);

/** The tap just made has sent a step, which this answers. @param {Promise<unknown>} answer */
export function stepSent(answer) {
  const tap = current(window.event?.timeStamp ?? performance.now());
  if (!tap) return;
  tap.stepped = true;
  tap.held ??= tap.point && wouldRepeat(tap, tap.control) ? tap.control : null;
  tap.unanswered += 1;
  mark();
  answer.finally(() => {
    tap.unanswered -= 1;
    tap.until = Math.max(tap.until, performance.now() + AFTER_THE_ANSWER_MS);
    mark();
  });
}

/**
 * Whether the tap just made on this thing of a board is the second of a double tap. For a thing that the first
 * tap picked, and that a second would put back.
 * @param {string} thing
 */
export function isSecondTapOn(thing) {
  if (last) last.thing = thing;
  return last?.follows === thing;
}

/** @param {number} now */
const current = (now) => (last && (last.unanswered > 0 || now < last.until) ? last : null);

/** @param {Element} element */
const controlOf = (element) => element.closest("label") ?? element.closest(CONTROLS) ?? element;

/** @param {Element} control */
const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent ?? "";

/** @param {Tap} tap @param {Element} control */
function wouldRepeat(tap, control) {
  if (control === tap.control && control.closest("[data-repeatable]")) return false;
  return tap.stepped || control !== tap.control || labelOf(control) !== tap.label;
}

/** The control under the last tap's finger, if it is to take no other yet. @param {number} now */
function settling(now) {
  const tap = current(now);
  const under = tap?.point && document.elementFromPoint(tap.point.x, tap.point.y);
  if (!tap || !under || under.matches(TYPED_IN)) return null;
  return wouldRepeat(tap, controlOf(under)) ? controlOf(under) : null;
}

// Says so to the eye and to a screen reader. Drawing takes the mark off, so it is put back after each.
function mark() {
  const now = performance.now();
  const control = settling(now);
  const tap = current(now);
  if (tap) tap.held = control;
  for (const marked of document.querySelectorAll("[data-settling]")) {
    if (marked === control) continue;
    marked.removeAttribute("data-settling");
    marked.removeAttribute("aria-disabled");
  }
  if (control?.matches(CONTROLS) && !control.hasAttribute("aria-disabled")) {
    control.setAttribute("data-settling", "");
    control.setAttribute("aria-disabled", "true");
  }
  clearTimeout(timer);
  if (tap) timer = setTimeout(mark, Math.max(tap.until - now, 20));
  else watcher.disconnect();
}

/** @param {Event} event @param {Element} control @param {Tap["point"]} point @param {string} key */
function begin(event, control, point, key) {
  const box = control instanceof HTMLLabelElement && control.control;
  const forwardedTo = box && box !== event.target ? box : null;
  const until = event.timeStamp + DOUBLE_MS;
  last = {
    control,
    label: labelOf(control),
    point,
    key,
    until,
    stepped: false,
    unanswered: 0,
    held: null,
    forwardedTo,
    follows: current(event.timeStamp)?.thing,
  };
  if (point)
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  mark();
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, clientX: x, clientY: y } = event;
  if (!event.isTrusted || !(target instanceof Element)) return;
  if (last?.forwardedTo === target) {
    last.forwardedTo = null;
  } else if (event.detail === 0) {
    if (dropKeyClick) drop(event);
    dropKeyClick = false;
  } else if (!target.matches(TYPED_IN)) {
    const control = controlOf(target);
    // A board is one element with many places on it.
    const near = last?.point && Math.hypot(x - last.point.x, y - last.point.y) < WOBBLE_PX;
    if (control === current(event.timeStamp)?.held && (near || control.matches(CONTROLS))) drop(event);
    else begin(event, control, { x, y }, "");
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  dropKeyClick = false;
  if (!(target instanceof Element) || event.isComposing || target.matches("textarea")) return;
  if (key !== "Enter" && (key !== " " || !target.matches(CONTROLS) || target.matches(TYPED_IN))) {
    last = null; // With another key between them, two taps are two.
    mark();
    return;
  }
  const control = controlOf(target);
  const tap = current(event.timeStamp);
  const dialog = control.closest("dialog");
  // The focus is where the last key left it, or where the page has put it since.
  const stayed =
    tap &&
    (tap.control === control ||
      tap.control.getClientRects().length === 0 ||
      (dialog && !dialog.contains(tap.control)));
  dropKeyClick = event.repeat || Boolean(stayed && tap.key === key && wouldRepeat(tap, control));
  if (dropKeyClick) drop(event);
  else begin(event, control, null, key);
}

addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
