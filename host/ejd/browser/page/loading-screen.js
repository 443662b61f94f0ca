// What covers the page while it cannot be used: at the start, behind another tab, or after a fault.

import { h, render } from "../../static/lib/dom.js";
import { language } from "../../static/lib/i18n.js";

const loadingScreen = /** @type {HTMLElement} */ (document.getElementById("loading-screen"));
const message = /** @type {HTMLElement} */ (loadingScreen.querySelector(".message"));
const bar = /** @type {HTMLElement} */ (loadingScreen.querySelector("[role=progressbar]"));
let progress = 0;

/** @param {number} share of the whole start */
export function advance(share) {
  progress = Math.min(1, progress + share);
  bar.setAttribute("aria-valuenow", String(Math.round(100 * progress)));
  for (const [index, lamp] of [...bar.children].entries()) {
    lamp.classList.toggle("done", index < Math.floor(progress * bar.children.length));
  }
}

/**
 * @param {string} text
 * @param {{buttons?: [string, () => unknown][], detail?: string, working?: boolean}} options
 */
export function lower(text, { buttons = [], detail = "", working = false } = {}) {
  document.documentElement.lang = language;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  cover(true);
  bar.hidden = !working;
  const offers = buttons.map(([label, onclick]) => h("button", { onclick }, label));
  render(message, h("p", {}, text), h(".buttons", {}, offers), h("small", { lang: "en" }, detail));
}

export function raise() {
  cover(false);
}

/** @param {boolean} covered */
function cover(covered) {
  loadingScreen.hidden = !covered;
  for (const part of document.body.children) part.toggleAttribute("inert", covered && part !== loadingScreen);
}
