// The button that copies a verdict as one sentence, for pasting into a chat.

import { copyText } from "../../lib/clipboard.js";
import { announce, h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { toast } from "../../lib/toast.js";
import { t } from "./strings.js";

const CONFIRMED_MS = 1500;

/** The lamp is part of the button, so that it needs almost no room.
 * @param {Element} lamp @param {import("../../lib/events.js").Verdict} verdict */
export function withCopy(lamp, verdict) {
  /** @this {HTMLElement} */
  async function copy() {
    const text = say(verdict.words.sentence);
    if (!(await copyText(text))) return toast(t("copy.refused", { text }));
    const word = this.querySelector("u");
    word?.replaceChildren(t("copied"));
    announce(t("copied"));
    setTimeout(() => word?.replaceChildren(t("copy")), CONFIRMED_MS);
  }
  return h("button.copyable", { onclick: copy, "aria-label": t("copy") }, lamp, h("u", {}, t("copy")));
}
