// The turns and the tide, as the keeper and the map both show them.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { menu, turnTrack } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @typedef {import("../dan-no-ura-map/types.js").Moment} Moment */
/** @typedef {import("../dan-no-ura-map/types.js").State} State */

/** @param {State} state */
export function tideTrack({ turn, tides, costs, allowances }) {
  const cells = tides.map((favours, index) => ({
    label: `${t("turn", { turn: index + 1 })}: ${t(`tide.${favours}`)}`,
    side: favours ? { heike: "left", genji: "right" }[favours] : undefined,
    under: t(`tide.short.${favours}`),
  }));
  const tide =
    costs &&
    h(
      "p.tide",
      { id: "tide" },
      h("b", {}, t(`tide.${tides[turn - 1]}`)),
      h("span", {}, t(costs.slack ? "costs.slack" : "costs.running", costs)),
      h("span", {}, t("allowances", allowances)),
    );
  return [turnTrack(cells, turn), tide];
}

/** @param {Moment} now @param {Moment} next */
export function nextLabel(now, next) {
  if (!next.side) return t("count");
  if (next.turn !== now.turn) return t("turn", next);
  return next.side === now.side ? t(String(next.phase)) : t("phase.move", { side: t(next.side) });
}

/** @param {import("../dan-no-ura-map/types.js").Kit} kit @param {State["moments"]} moments */
export function momentMenu({ state, send }, moments) {
  const now = moments.findIndex(
    (one) => one.turn === state.turn && one.side === state.side && one.phase === state.phase,
  );
  const options = moments.map(({ words }, value) => ({ value, label: say(words) }));
  const go = (/** @type {number} */ index) => {
    const { turn, side, phase } = moments[index];
    return send({ type: "phase", turn, side, phase });
  };
  return h(".part", {}, menu(t("goTo"), options, now, go));
}
