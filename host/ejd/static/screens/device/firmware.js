// The attached Pico: what it runs, updating it, and the programs that were saved from it.

import { saveLink } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { language, say } from "../../lib/i18n.js";
import { answering, installation, installOffer, noDevice, trouble } from "./parts.js";
import { t } from "./strings.js";

const MOST_NAMES = 6;

/** @param {import("./types.js").Scene} scene */
export function firmwarePage({ status }) {
  const { device, install } = status;
  if (install) {
    const stuck = !install.running && !device && h("ejd-connect");
    return h("section.card", { key: "install" }, installation(status, install), stuck);
  }
  if (!device) return noDevice(status);
  return h(
    "section.card",
    { key: "device" },
    answering(device),
    status.notices.map(trouble),
    status.outdated && h("p", {}, say(status.outdated)),
    status.installable && installOffer(status),
    h("ejd-connect"),
  );
}

/** @param {import("./types.js").Program[]} programs */
export function savedPrograms(programs) {
  const rows = programs.map(({ name, saved, files }) =>
    h(
      "li",
      { key: name },
      h(
        "p",
        {},
        files.slice(0, MOST_NAMES).join(", ") + (files.length > MOST_NAMES ? ", …" : ""),
        h("small", {}, new Date(saved).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })),
      ),
      saveLink("a.button", `/api/device/programs/${name}`, t("programs.save")),
    ),
  );
  return h("section.card", { id: "saved-programs" }, h("h2", {}, t("programs")), h("ul", {}, rows));
}
