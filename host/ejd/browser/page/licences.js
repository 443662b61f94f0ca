// The dialog with the licences. Their texts are fetched when it opens.

import { toast } from "../../static/lib/api.js";
import { h, render } from "../../static/lib/dom.js";
import { gunzip, readPayload, sourceOf } from "../payloads.js";
import { t } from "./strings.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("licences"));

export async function showLicences() {
  const json = await readPayload(sourceOf("licences"), gunzip).catch(() => null);
  if (!json) return toast(t("licences.failed"));
  /** @type {[subject: string, text: string][]} */
  const licences = await new Response(json).json();
  const sections = licences.map(([subject, text]) =>
    h("details", {}, h("summary", {}, subject), h("pre", {}, text)),
  );
  render(
    dialog,
    h("form", { method: "dialog" }, h("button", {}, t("close"))),
    h("div", { lang: "en" }, sections),
  );
  dialog.showModal();
}
