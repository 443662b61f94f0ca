// Each side's chits above the map, and the sheet of cards.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, seat, section } from "../../screens/games/parts.js";
import { t as keeper } from "../ohama/strings.js";
import { t } from "./strings.js";

/** @typedef {import("./war.js").Screen} Screen */

/** @param {Screen} screen @param {string[]} draft the viewer's plot so far */
export function camps(screen, draft) {
  const { war, game } = screen;
  const banners = Object.entries(war.camps).map(([side, camp]) => {
    const drafting = side === screen.viewer && !camp.chits.length;
    const current =
      war.task?.side === side && war.task.kind !== "retreat"
        ? camp.chits.findLastIndex((it) => it.revealed)
        : -1;
    const slots = [0, 1, 2].map((n) => {
      const chit = camp.chits[n];
      const kind = drafting ? draft[n] : chit?.kind;
      const unseen = h(
        "span.unseen",
        {},
        chit?.fault ? say(chit.fault) : !kind && t(chit ? "hidden" : "notPlotted"),
      );
      const attributes = {
        "data-chit": chitState(chit, kind),
        "aria-current": n === current ? "step" : null,
        title: chit?.fault && say(chit.fault),
      };
      return h("li", attributes, kind && keeper(`chit.${kind}`), unseen);
    });
    const who = side === war.computer ? t("computer") : side === screen.seating.seat && t("you");
    const open = () => screen.kit.openSheet(() => ({ title: t("cards"), body: cardSheet(screen) }));
    return h(
      "section.banner",
      {
        "data-side": seat(game, side),
        "data-camp": side,
        class: { due: war.waiting_for.includes(side) && !game.result },
      },
      button(
        [h("b", {}, screen.nameOf(side)), h("small", {}, h("u", {}, t("cards")), who && ` · ${who}`)],
        open,
        {
          "aria-label": t("cardsOf", { side: screen.nameOf(side) }),
        },
      ),
      h("ol", { "aria-label": keeper("chits") }, slots),
    );
  });
  return h(".banners", {}, banners);
}

/** How a chit's slot is drawn. `kind` is set if the viewer knows the chit's action.
 * @param {import("./war.js").Camp["chits"][0] | undefined} chit @param {string | null | undefined} kind */
function chitState(chit, kind) {
  if (chit?.fault) return "void";
  if (chit?.revealed) return "revealed";
  if (kind) return "own";
  return chit ? "hidden" : "empty";
}

/** A card's face, or its back. @param {Screen} screen @param {number | null} number @param {unknown} caption */
export function cardFace(screen, number, caption) {
  const card = number === null ? null : screen.war.scenario.cards[number];
  const face = card
    ? [h("b", {}, say(card.name)), h("span", {}, say(card.text))]
    : h("span.unseen", {}, t("hidden"));
  return h("span.face-of-card", { "data-effect": card?.effect ?? "back" }, h("small", {}, caption), face);
}

/** @param {Screen} screen */
function cardSheet(screen) {
  const { war } = screen;
  const hands = Object.entries(war.camps).map(([side, camp]) => {
    const cards = camp.cards.map(({ card, fate }, n) =>
      h(
        "li",
        { class: { spent: fate } },
        cardFace(screen, card, [say(war.stages[n + 1]), fate && ` · ${t(`fate.${fate}`)}`]),
      ),
    );
    const look = async () => {
      await screen.look(side);
      screen.kit.closeSheet();
    };
    const mayLook = screen.shared && !screen.viewer && !screen.game.result;
    return section(
      t("cardsOf", { side: screen.nameOf(side) }),
      mayLook && button(t("look", { side: screen.nameOf(side) }), look),
      h("ol.hand", {}, cards),
      h("p.hint", {}, t("mix", { mix: war.scenario.mix[side].join(" "), left: camp.recruits_left })),
    );
  });
  const kinds = war.scenario.cards.map((card) => JSON.stringify(card));
  const deck = [...new Set(kinds)].map((kind) =>
    h("li", {}, cardFace(screen, kinds.indexOf(kind), `× ${kinds.filter((it) => it === kind).length}`)),
  );
  const away = war.put_away.map((card) => h("li", {}, cardFace(screen, card, "")));
  return [
    hands,
    war.put_away[0] !== null && section(t("putAway"), h("ul.hand", {}, away)),
    section(t("deck"), h("ul.hand", {}, deck)),
  ];
}
