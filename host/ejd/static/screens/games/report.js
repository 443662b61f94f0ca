// A game's report in a dialog. As a text file in a tab of its own, a phone would show it in tiny type.

import { getText, saveLink } from "../../lib/api.js";
import { copyText } from "../../lib/clipboard.js";
import { h } from "../../lib/dom.js";
import { language, t as shared } from "../../lib/i18n.js";
import { button } from "./parts.js";
import { t } from "./strings.js";

const ITEM = "  - ";

/** @param {number} number the game's @param {Record<string, boolean>} [look] the button's classes */
export function reportButton(number, look = {}) {
  const path = `/api/games/${number}/report?language=${language}`;
  return button(t("report"), () => showReport(path), { class: { "open-report": true, ...look } });
}

/** @param {string} path */
async function showReport(path) {
  const text = await getText(path);
  if (text === null || document.getElementById("report")) return;
  const [head, ...sections] = text.trimEnd().split("\n\n");
  const [title, _underline, ...facts] = head.split("\n");
  const status = h("span", { role: "status" });
  const copy = async () => {
    status.textContent = t((await copyText(text)) ? "report.copied" : "report.notCopied");
  };
  const close = () => dialog.close();
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.sheet",
      { id: "report", "aria-labelledby": "report-title", onclose: () => dialog.remove() },
      h("header", {}, h("h2", { id: "report-title" }, title), button(shared("close"), close)),
      h(".buttons", {}, button(t("report.copy"), copy), saveLink("a.button", path, t("report.save")), status),
      paragraphs(facts),
      sections.map(section),
    )
  );
  addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string[]} lines */
function paragraphs(lines) {
  const each = lines.map((line) => h("p", {}, line));
  return h("div", {}, each);
}

/** A heading with its list, or a footnote. @param {string} block */
function section(block) {
  const [heading, ...lines] = block.split(`\n${ITEM}`);
  if (!lines.length) return paragraphs([heading]);
  const items = lines.map((line) => h("li", {}, line));
  return h("section", {}, h("h3", {}, heading), h("ul", {}, items));
}
