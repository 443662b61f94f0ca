// A select whose chosen option wraps. A browser's own cuts it off at the end of one line.

import { h } from "./dom.js";

/** The select itself lies unseen over the words, so a phone still opens its own list.
 * @param {import("./dom.js").Attributes} attributes @param {...unknown} options */
export function dropDown(attributes, ...options) {
  const select = /** @type {HTMLSelectElement} */ (h("select", attributes, options));
  // As an attribute, the words do not become part of the text of a label around them.
  const words = h("span", { "data-chosen": chosenText(select), "aria-hidden": true });
  return h("span.drop-down", { oninput: showChosen }, words, select);
}

/** @param {HTMLSelectElement} select */
const chosenText = (select) => select.selectedOptions[0]?.text ?? "";

/** @param {Event} event */
function showChosen({ target }) {
  if (target instanceof HTMLSelectElement)
    target.previousElementSibling?.setAttribute("data-chosen", chosenText(target));
}
