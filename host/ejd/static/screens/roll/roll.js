// The Roll screen: the whole device, lying between two players.
// It needs only the events "lamps", "chirp", "device" and "recent", so it works before the application is up.

import { latest, on, post } from "../../lib/api.js";
import { byHand, isRolling, lamps, sideButton } from "../../lib/device.js";
import { announce, h, render } from "../../lib/dom.js";
import { say, t } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { display, showRolls } from "./display.js";
import { moulding } from "./moulding.js";

const NAME = msg("Electronic judgment device");
const USE_THE_REAL_ONE = msg("Press the button on the device");

/** @param {import("../../lib/events.js").Side} side */
function wing(side) {
  const button = sideButton(side) ?? h("p.elsewhere", {}, say(USE_THE_REAL_ONE));
  return h(".wing", { "data-side": side }, h(".grille"), button);
}

/** The name printed on the case, in both languages whichever the page is in. */
function decal() {
  const [english, japanese] = NAME;
  return h(
    ".decal",
    { key: "decal", "aria-hidden": true },
    h("b", { lang: "ja" }, japanese),
    h("span", { lang: "en" }, english),
  );
}

/** With Own die, a wrong lamp may have been tapped. A game's roll is undone in its game. */
function takeBack() {
  const last = latest.table?.last;
  if (!byHand() || last?.kind !== "hand" || last.view) return null;
  const onclick = () => post(`/api/rolls/${last.id}/take-back`);
  return h("button.take-back", { onclick }, t("hand.takeBack", last));
}

/** @param {HTMLElement} root */
function mount(root) {
  const parts = h(".parts");
  root.append(h("section.toy", { "aria-label": say(NAME) }, moulding(), parts));
  const [far, near] = [display("far"), display("near")];
  /** What the displays show. They are drawn again only when that changes. */
  let shown = { rolls: null, rolling: false };

  function draw() {
    const rolls = latest.recent ?? [];
    const rolling = isRolling();
    // So that the same digit is announced again, and an old one is never taken for the new.
    if (rolling && !shown.rolling) announce("");
    if (rolls !== shown.rolls || rolling !== shown.rolling) {
      for (const list of [far, near]) showRolls(list, rolls, rolling);
      shown = { rolls, rolling };
    }
    render(
      parts,
      wing("left"),
      far,
      takeBack() ?? decal(),
      h(".window", {}, lamps(rolls[0]?.face ?? 0)),
      near,
      wing("right"),
    );
  }

  announce(""); // Another screen's odds hold digits too.
  draw();
  const stopDrawing = on("controls", draw);
  const stopAnnouncing = on("landed", ({ face }) => announce(t("lamp", { face })));
  return () => {
    stopDrawing();
    stopAnnouncing();
  };
}

/** @type {import("../../lib/events.js").Tab} */
export default { mount };
