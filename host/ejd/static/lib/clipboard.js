// Copies text, also where the page is not a secure context.

import { h } from "./dom.js";

/** Whether it worked. Call it from a tap. @param {string} text */
export async function copyText(text) {
  if (!navigator.clipboard) return copyBySelecting(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyBySelecting(text),
  );
}

/** A phone reaches `ejd play` over plain http, where there is no navigator.clipboard. @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  // Read-only, so that no keyboard opens. Fixed, so that the page does not scroll to it.
  const box = /** @type {HTMLTextAreaElement} */ (
    h("textarea.unseen", { readonly: true, style: { position: "fixed" } }, text)
  );
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog:modal") ?? document.body).append(box);
  box.select();
  box.setSelectionRange(0, text.length); // iOS ignores select()
  const worked = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return worked;
}
