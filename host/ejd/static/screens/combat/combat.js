// The Combat screen: the panel, the verdict and the rolls so far.

import { latest, on, post, showLink } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { editAddress } from "../charts/address.js";
import { rollList } from "./history.js";
import { playing } from "./playing.js";
import { button, isIncomplete } from "./readout.js";
import { t } from "./strings.js";

const PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";

/** @param {HTMLElement} root */
function mountTable(root) {
  const play = playing(draw);
  const list = rollList(drawList);
  let listFrame = 0;

  /** @param {import("../charts/chart.js").Chart} chart */
  function invitation(chart) {
    if (!isIncomplete(chart) || chart.origin !== "built-in" || preference("invited")) return null;
    const later = () => {
      setPreference("invited", "yes");
      draw();
    };
    return h(
      "section.invitation",
      { id: "invitation" },
      h("p", {}, h("b", {}, t("invite.title")), " ", t("invite.text")),
      h(
        ".buttons",
        {},
        h("a.button.primary.copy", { href: editAddress(chart.id) }, t("invite.start")),
        button("invite.practice", () => post("/api/chart/choose", { chart: "practice" })),
        h("button.quiet", { onclick: later }, t("invite.later")),
      ),
    );
  }

  function draw() {
    const hadFocus = root.contains(document.activeElement);
    const tools = h(
      ".tools",
      { id: "tools" },
      h("a.button.quiet", { href: editAddress(latest.chart.id) }, t("edit")),
      showLink("a.button.quiet", `/api/chart/card.pdf?paper=${PAPER}`, t("print")),
    );
    render(
      root,
      play.board(),
      h(".aside", {}, play.words(), invitation(latest.chart), h("roll-list"), tools),
    );
    const readout = document.getElementById("readout");
    if (hadFocus && !root.contains(document.activeElement)) readout?.focus({ preventScroll: true });
    play.speak(readout);
    // The list is most of the drawing, so the verdict goes to the screen ahead of it.
    cancelAnimationFrame(listFrame);
    listFrame = requestAnimationFrame(() => setTimeout(drawList));
  }

  function drawList() {
    const place = root.isConnected && root.querySelector("roll-list");
    const onRoll = (/** @type {import("../../lib/events.js").Roll} */ roll) => {
      play.amend(roll);
      scrollTo(0, 0);
    };
    if (place) render(place, list(play.selected(), onRoll));
  }

  draw();
  const stop = on(["chart", "table", "hand", "device"], draw);
  return () => {
    stop();
    play.close();
  };
}

/** @type {import("../../lib/events.js").Tab} */
export default {
  mount(root, [mode, first = ""]) {
    if (mode !== "edit") return mountTable(root);
    location.replace(editAddress(latest.chart.id, decodeURIComponent(first))); // the editor's first address
    return () => {};
  },
};
