// Lists what a phone's owner could not read or tap on the page as it stands. See layout.py.

window.layoutFaults = () => {
  const SMALLEST_TYPE = 12;
  const SMALLEST_CONTROL = 24;
  const SLACK = 1.5;
  const CONTROLS = "button, a[href], select, textarea, summary, input";
  // A map is panned, and these are plainly lists or pages that scroll. No other box may hide its text.
  const SCROLLERS = ".panzoom > svg, dialog, .reading, .kit, pre";
  // These repeat what is written in full elsewhere on the screen, and may end in an ellipsis.
  const REPEATS = "#header h1, .news";

  const faults = new Set();
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const report = (kind, element, text = element.textContent) =>
    faults.add(
      `${kind}: ${nameOf(element.parentElement)} > ${nameOf(element)} "${text.trim().slice(0, 30)}"`,
    );

  function* ancestry(element) {
    for (let box = element; box !== root.parentElement; box = box.parentElement) yield box;
  }

  function isShown(element) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    return ![...ancestry(element)].some((box) => getComputedStyle(box).clipPath === "inset(50%)");
  }

  function checkType(element, text) {
    const matrix = element.getScreenCTM?.();
    const scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < SMALLEST_TYPE - 0.05) report(`small type (${size.toFixed(1)} px)`, element, text);
  }

  function checkClipping(node) {
    const element = node.parentElement;
    if (element.closest(REPEATS)) return;
    const range = new Range();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    // A line's box is taller than its letters.
    const leading = Number.parseFloat(getComputedStyle(element).fontSize) * 0.3;
    for (const box of ancestry(element)) {
      if (box.matches(SCROLLERS)) return;
      const { overflowX, overflowY } = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      // A badge is placed over its button's corner on purpose.
      const isBadge = getComputedStyle(element).position === "absolute";
      const isFrame = box.matches(isBadge ? "body" : "button, .button, body");
      const across = Math.max(edge.left - text.left, text.right - edge.right);
      const down = Math.max(edge.top - text.top, text.bottom - edge.bottom) - leading;
      const cutAcross = across > SLACK && (isFrame || overflowX !== "visible");
      const cutDown = down > SLACK && (isFrame || overflowY !== "visible");
      if (cutAcross || cutDown) return report(`clipped text (by ${nameOf(box)})`, element, node.data);
    }
  }

  function checkMenu(select) {
    const style = getComputedStyle(select);
    const ruler = new OffscreenCanvas(1, 1).getContext("2d");
    ruler.font = `${style.fontSize} ${style.fontFamily}`;
    const arrow = 16;
    const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    const chosen = select.selectedOptions[0]?.text ?? "";
    const isCut = ruler.measureText(chosen).width > select.clientWidth - padding - arrow + SLACK;
    if (isCut) report("clipped text (by its menu)", select, chosen);
  }

  function isReached(control) {
    const { x, y, width, height } = control.getClientRects()[0];
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return control.contains(top) || control.closest("label")?.contains(top);
  }

  function checkControl(control) {
    const { width, height } = control.getBoundingClientRect();
    const isInSentence = getComputedStyle(control).display === "inline";
    // A chart's bars are drawn to scale. The name beside them is the larger target.
    const hasLabel = control.matches("[type=checkbox], [type=radio]");
    if (!isInSentence && !hasLabel && Math.min(width, height) < SMALLEST_CONTROL && !control.matches(".bar"))
      report("squeezed control", control);
    if (isReached(control)) return;
    for (const block of ["center", "start"]) {
      control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      if (isReached(control)) return;
    }
    report("covered control", control);
  }

  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) animation.finish();
  }
  for (const box of [document.documentElement, root]) {
    if (box.scrollWidth > box.clientWidth + SLACK) faults.add(`too wide: ${nameOf(box)}`);
  }
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!node.data.trim() || node.parentElement.closest("select, textarea")) continue;
    if (!isShown(node.parentElement)) continue;
    checkType(node.parentElement, node.data);
    checkClipping(node);
  }
  const menu = document.querySelector("#more[open]");
  for (const control of (menu ?? root).querySelectorAll(CONTROLS)) {
    if (!isShown(control.closest(".drop-down") ?? control) || control.closest("[inert]")) continue;
    if (control.matches("select, textarea, input")) checkType(control, control.value);
    if (control.matches(":not(.drop-down) > select")) checkMenu(control);
    checkControl(control);
  }
  scrollTo(0, 0);
  root.scrollTo(0, 0);
  return [...faults];
};

/** The games' style sheets that move something on the page, other than the sheet of the game shown. */
window.intrudingSheets = (game) => {
  const layout = () =>
    JSON.stringify(
      [...document.querySelectorAll("main *:not(svg *)")].map((it) => it.getBoundingClientRect()),
    );
  const others = [...document.querySelectorAll('link[data-path^="games/"]')].filter(
    (link) => !link.dataset.path.startsWith(`games/${game}/`),
  );
  const withAll = layout();
  const switchOff = (off) => {
    for (const link of others) link.sheet.disabled = off;
  };
  switchOff(true);
  const isSame = layout() === withAll;
  switchOff(false);
  return isSame ? [] : [`depends on another game's style sheet: ${others.length} were loaded`];
};
