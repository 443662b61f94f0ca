// The button that copies a verdict as one sentence, for pasting into a chat.

import { copyText } from "../../lib/clipboard.js";
import { announce, h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { toast } from "../../lib/toast.js";
import { t } from "./strings.js";

const CONFIRMED_MS = 1500;

/** @param {import("../../lib/events.js").Verdict} verdict */
export function copyButton(verdict) {
  /** @this {HTMLButtonElement} */
  async function copy() {
    const text = say(verdict.words.sentence);
    if (!(await copyText(text))) return toast(t("copy.refused", { text }));
    this.textContent = t("copied");
    announce(t("copied"));
    setTimeout(() => {
      this.textContent = t("copy");
    }, CONFIRMED_MS);
  }
  return h("button", { key: "copy", onclick: copy }, t("copy"));
}
