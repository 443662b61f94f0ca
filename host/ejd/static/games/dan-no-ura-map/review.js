// Steps through a finished game on the map.

import { get } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { capital } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @param {import("./types.js").Kit} kit */
export function createReview(kit) {
  /** @type {{index: number, stage: string[], state: import("./types.js").State, declared: any, lines: any[]} | null} */
  let step = null;
  /** @type {number | null} */
  let wanted = null;
  let requestPending = false;

  /** Sends one request at a time, so that dragging the slider does not queue up requests. @param {number} index */
  async function goTo(index) {
    wanted = Math.min(Math.max(index, 0), kit.game.steps);
    if (requestPending) return;
    requestPending = true;
    const asked = wanted;
    const answer = await get(`/api/games/${kit.game.number}/steps/${asked}`);
    requestPending = false;
    if (wanted === null) return;
    step = answer;
    kit.redraw();
    if (answer && wanted !== asked) goTo(wanted);
  }

  /** @returns {import("./types.js").Scene | null} */
  function scene() {
    if (!kit.game.result) {
      step = wanted = null;
      return null;
    }
    const { state, declared } = step ?? { state: kit.state, declared: kit.game.last?.event.declared };
    const ships = state.ships.map(({ reach, targets, ...ship }) => ship);
    return { state: { ...state, ships, acting: null }, fight: declared, settled: true };
  }

  function controls() {
    const index = wanted ?? kit.game.steps;
    const stepper = (/** @type {string} */ key, /** @type {string} */ sign, /** @type {number} */ by) => {
      const onclick = () => goTo((wanted ?? kit.game.steps) + by);
      return h("button", { type: "button", "aria-label": t(key), "data-repeatable": true, onclick }, sign);
    };
    const slider = h("input", {
      type: "range",
      max: kit.game.steps,
      value: index,
      "aria-label": t("review"),
      "data-repeatable": true,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => goTo(Number(target.value)),
    });
    const caption = step && [h("small", {}, say(step.stage)), capital(say(step.lines[0].words))];
    return h(
      ".review",
      { id: "review" },
      h("p", { "aria-live": "polite" }, caption ?? t("review")),
      stepper("review.back", "◀", -1),
      slider,
      stepper("review.on", "▶", 1),
    );
  }

  return { scene, controls };
}
