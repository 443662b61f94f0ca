// Covers the page while even the device cannot be used: at the start, behind another tab, or after a fault.

import { h, render } from "../../static/lib/dom.js";

const loadingScreen = /** @type {HTMLElement} */ (document.getElementById("loading-screen"));
const message = /** @type {HTMLElement} */ (loadingScreen.querySelector(".message"));
const bar = /** @type {HTMLElement} */ (loadingScreen.querySelector("[role=progressbar]"));

/**
 * @param {string} text
 * @param {{buttons?: [string, () => unknown][], working?: boolean}} options
 */
export function showLoadingScreen(text, { buttons = [], working = false } = {}) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  cover(true);
  bar.hidden = !working;
  const actions = buttons.map(([label, onclick]) => h("button", { onclick }, label));
  render(message, h("p", {}, text), h(".buttons", {}, actions));
}

export function hideLoadingScreen() {
  cover(false);
}

/** @param {boolean} covered */
function cover(covered) {
  loadingScreen.hidden = !covered;
  for (const part of document.body.children) part.toggleAttribute("inert", covered && part !== loadingScreen);
}
