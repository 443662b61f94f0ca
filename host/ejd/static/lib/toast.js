// A temporary message over the page, one at a time.

import { h, render } from "./dom.js";
import { t } from "./i18n.js";

const SHOWN_MS = 20_000;
const CALM_SHOWN_MS = 8000;

const box = document.getElementById("toast") ?? h("div");
/** @type {{kind: string | undefined, timer: number, answer: (taken: boolean) => void} | null} */
let shown = null;

/**
 * `calm` is for information rather than an error. `offer` labels a button; the result is whether it was pressed.
 * @param {string} message @param {{calm?: boolean, offer?: string, kind?: string}} [options]
 * @returns {Promise<boolean>}
 */
export function toast(message, { calm = false, offer, kind } = {}) {
  close(false);
  return new Promise((answer) => {
    shown = { kind, answer, timer: setTimeout(() => close(false), calm ? CALM_SHOWN_MS : SHOWN_MS) };
    place();
    render(
      box,
      h(
        "p",
        { class: { calm } },
        h("span", {}, message),
        offer && h("button", { onclick: () => close(true) }, offer),
        h("button", { onclick: () => close(false) }, t("close")),
      ),
    );
  });
}

/** Closes the message, if it is of this kind. @param {string} kind */
export function clearToast(kind) {
  if (shown?.kind === kind) close(false);
}

/** @param {boolean} taken */
function close(taken) {
  clearTimeout(shown?.timer);
  shown?.answer(taken);
  shown = null;
  render(box);
}

// A modal dialog makes the rest of the page inert, so the message moves into it.
function place() {
  if (!shown) return;
  const host = document.querySelector("dialog:modal") ?? document.body;
  if (box.parentNode !== host) host.append(box);
}

// A dialog that is removed while open would take the message with it.
new MutationObserver(place).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["open"],
});
