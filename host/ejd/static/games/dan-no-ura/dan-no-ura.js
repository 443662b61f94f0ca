// @ts-nocheck
// The Battle of Dan-no-ura: puts the tide, the fleets and the fight together.

import { h } from "../../lib/dom.js";
import { readout } from "../../screens/combat/readout.js";
import { button, say } from "../../screens/games/parts.js";
import { fighting } from "./fighting.js";
import { fleets } from "./fleets.js";
import { phaseRules, rulings, scoreSheet, setUp } from "./papers.js";
import { t } from "./strings.js";
import { nextLabel, tideTrack } from "./turns.js";
import { msg } from "../../lib/messages.js";

function open(kit) {
  const fight = fighting(kit);

  function next(state) {
    const go = state.antoku && (() => kit.send({ type: "phase", ...state.next }));
    return state.next && { label: nextLabel(state, state.next), go };
  }

  function movement({ side, marking, ships_through: through }) {
    const over = () => kit.send({ type: "through", count: through + 1 });
    return readout("moving", {
      side: side === "heike" ? "left" : "right",
      headline: t("phase.move", { side: t(side) }),
      body: h("p", {}, t(marking ? "how.marking" : "how.move")),
      buttons: side === "genji" && button(t("through.add", { count: through }), over, { id: "through" }),
    });
  }

  function words(state) {
    if (state.turn === 0) {
      return readout("briefing", {
        over: say(kit.game.title),
        headline: t("setUp"),
        body: h("p", {}, t(state.antoku ? "setUp.ready" : "setUp.ask")),
      });
    }
    if (!state.side) return readout("briefing", { headline: t("count"), body: h("p", {}, t("count.ask")) });
    return fight.readout() ?? movement(state);
  }

  function draw() {
    const { state } = kit;
    const board = () =>
      state.turn === 0 ? setUp(kit, kit.game.chart) : state.side ? fleets(kit, fight) : scoreSheet(kit);
    return {
      track: tideTrack(state),
      next: next(state),
      board: board(),
      readout: words(state),
      help: phaseRules(state, kit.game.chart),
      rulings: () => rulings(kit, kit.game.chart),
    };
  }

  return { draw, changed: fight.changed, close: fight.close };
}

export default {
  blurb: msg(
    "For owners who play on the real board. Tap two units and press PUSH: the page keeps the turn, the tide and the losses.",
  ),
  open,
};
