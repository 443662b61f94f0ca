// One side's panel in the keeper: its revealed chits, its card, and its action buttons.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, seat } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @typedef {import("./keeper.js").Campaign} Campaign */

/** @param {Campaign} state @param {string} side */
const actionsOf = (state, side) => state.actions.filter((action) => action.side === side);

/** How many of its actions a side has yet to reveal. @param {Campaign} state @param {string} side */
export const actionsLeft = (state, side) => Math.max(0, state.actions_a_turn - actionsOf(state, side).length);

/** @param {import("./keeper.js").Keeper} kit @param {string} side @param {boolean} playing
 * @param {() => void} attack */
export function camp(kit, side, playing, attack) {
  const { game, state } = kit;
  const [done, name] = [actionsOf(state, side), say(game.sides[side])];

  /** @param {import("./keeper.js").Action | undefined} action @param {number} index */
  function chit(action, index) {
    if (!action)
      return h(
        "li.empty",
        {},
        h("span", { "aria-hidden": true }, index + 1),
        h("span.unseen", {}, t("unrevealed")),
      );
    const mark = action.fault && h("small", {}, action.allowed ? t("allowed") : say(game.marks.illegal));
    const illegal = action.fault && !action.allowed;
    return h("li", { class: { illegal } }, h("span", {}, t(`chit.${action.kind}`)), mark);
  }

  const actions = Object.entries(state.words.actions).map(([action, words]) => {
    const fault = actionsLeft(state, side) > 0 && state.faults[side][action];
    const title = fault ? `${say(game.marks.illegal)}: ${say(state.words.faults[fault])}` : null;
    const send =
      playing && actionsLeft(state, side) > 0 && (() => kit.send({ type: "action", side, action }));
    const warning = title && h("span.warning", { role: "img", "aria-label": title }, "!");
    return button([say(words), warning], send, { "data-action": action, title, "data-repeatable": true });
  });
  const slots = Array.from({ length: Math.max(state.actions_a_turn, done.length) }, (_, n) =>
    chit(done[n], n),
  );
  const withoutWakyo = state.faults[side]["card-march"] ? "locked" : "spare";
  const card = state.cards[side] === "unused" && state.faults[side].card ? withoutWakyo : state.cards[side];
  const loseLeader = () => kit.send({ type: "leader", side });
  return h(
    "section.camp",
    { "data-side": seat(game, side), "data-camp": side, "aria-label": name },
    h("header", {}, h("h3", {}, name), state.first === side && h("span.tag", {}, t("first"))),
    h("p.card-state", { "data-card": card }, t(`card.${card}`)),
    h("ol.chits", { "aria-label": t("chits") }, slots),
    h(".actions", {}, actions),
    h(
      ".deeds",
      {},
      button(t("attacks"), playing && attack, { "data-deed": "combat" }),
      button(t("leaderLost"), playing && loseLeader, { "data-deed": "leader" }),
    ),
  );
}
