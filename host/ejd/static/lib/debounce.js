// When a tap puts another control under the finger, the second half of a double tap must not land on it.
// So that control takes no tap for a moment. Every other tap counts, however quick.
// A counter has the attribute data-repeatable.

const DEBOUNCE_MS = 350;
const WOBBLE_PX = 32;
const CONTROLS = "button, a, label, input, summary, [role=button], [role=slider]";
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=submit], [type=file])";

/**
 * @typedef {object} Tap
 * @property {Element} control
 * @property {string} meaning what the control said that it does
 * @property {{x: number, y: number} | null} point null for a key
 * @property {string} [key]
 * @property {number} until
 * @property {Element | null} replacement what has taken the control's place
 * @property {string} [thing] what a board said that the tap was on
 * @property {string} [previousThing] the same, for the tap just before it
 */

/** @type {Tap | null} */
let last = null;
let timer = 0;
const watcher = new MutationObserver((changes) => {
  // A step of the running light moves no control, and has no time for a search under the finger.
  if (changes.every(({ target }) => target instanceof Element && target.matches(".spinning .lamp"))) return;
  markReplacement();
  requestAnimationFrame(markReplacement); // A drawing may also scroll the page.
});

/** Whether this click is the second of a double tap on one thing of a board, whose meaning the first has changed.
 * @param {string} thing */
export function isDoubleTapOn(thing) {
  if (!last?.point || window.event?.type !== "click") return false;
  last.thing = thing;
  return last.previousThing === thing;
}

/** @param {number} now */
const recentTap = (now) => (last && now < last.until ? last : null);

/** @param {Element} element */
const controlOf = (element) => element.closest("label") ?? element.closest(CONTROLS) ?? element;

/** A control also means something else under another question, or in another position of a game.
 * @param {Element} control */
function meaningOf(control) {
  const label = control.getAttribute("aria-label") ?? control.textContent;
  const question = control.closest("section, dialog")?.querySelector("h2, h3")?.textContent;
  const position = control.closest("[data-revision]")?.getAttribute("data-revision");
  return [label, control.getAttribute("aria-pressed"), question, position].join();
}

/** @param {Tap} tap @param {Element} control */
function replaces(tap, control) {
  if (control !== tap.control) return true;
  if (!control.matches(CONTROLS) || control.closest("[data-repeatable]")) return false;
  return meaningOf(control) !== tap.meaning;
}

/** The control that has taken the tapped one's place, if any. @param {Tap | null} tap */
function replacementOf(tap) {
  const under = tap?.point && document.elementFromPoint(tap.point.x, tap.point.y);
  const isReplaced = tap && under && !under.matches(TYPED_IN) && replaces(tap, controlOf(under));
  return isReplaced ? controlOf(under) : null;
}

// The mark tells a screen reader too. Drawing takes it off, so it is put back after each drawing.
function markReplacement() {
  const tap = recentTap(performance.now());
  const control = replacementOf(tap);
  if (tap) tap.replacement = control;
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
  if (tap) timer = setTimeout(markReplacement, tap.until - performance.now() + 1);
  else watcher.disconnect();
}

/** @param {Event} event @param {Element} control @param {Tap["point"]} point */
function remember(event, control, point) {
  const previousThing = recentTap(event.timeStamp)?.thing;
  const until = event.timeStamp + DEBOUNCE_MS;
  const key = event instanceof KeyboardEvent ? event.key : undefined;
  last = { control, meaning: meaningOf(control), point, key, until, replacement: null, previousThing };
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  markReplacement();
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, clientX: x, clientY: y } = event;
  const isByPointer = event.isTrusted && event.detail > 0;
  if (!isByPointer || !(target instanceof Element) || target.matches(TYPED_IN)) return;
  const control = controlOf(target);
  const tap = recentTap(event.timeStamp);
  // Neither a board nor a backdrop is a control, so there only the very spot is held.
  const isSameSpot = tap?.point && Math.hypot(x - tap.point.x, y - tap.point.y) < WOBBLE_PX;
  // On a slow phone, the mark can run out before a quick second tap is handled.
  const isHandledLate = !recentTap(performance.now());
  const replacement = isHandledLate ? replacementOf(tap) : tap?.replacement;
  if (control === replacement && (isSameSpot || control.matches(CONTROLS))) drop(event);
  else remember(event, control, { x, y });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (!(target instanceof Element) || event.isComposing || target.matches("textarea")) return;
  const activates = key === "Enter" || (key === " " && target.matches(CONTROLS) && !target.matches(TYPED_IN));
  if (!activates) {
    last = null; // With another key between them, two taps are two.
    markReplacement();
    return;
  }
  const control = controlOf(target);
  const tap = recentTap(event.timeStamp);
  const dialog = control.closest("dialog");
  // The focus is where the last key left it, or where the page has put it since.
  const stayed =
    tap?.key === key &&
    (tap.control === control ||
      tap.control.getClientRects().length === 0 ||
      (dialog && !dialog.contains(tap.control)));
  if (event.repeat || (stayed && replaces(tap, control))) drop(event);
  else remember(event, control, null);
}

addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
