// What a side does in secret: Ohama's order of cards, and each turn's plot.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { button } from "../../screens/games/parts.js";
import { cardFace } from "./camps.js";
import { t } from "./strings.js";

/** @param {import("./war.js").Screen} screen */
export function createPlotting(screen) {
  const { kit } = screen;
  /** The card that was tapped first, of two to swap. @type {number | null} */
  let firstPicked = null;
  let showingMap = false;

  // A draft is stored in this browser only. It survives a restart, and the other side cannot see it.
  const draftKey = () => `ohama-draft-${screen.viewer}`;
  const draftTag = () => `${screen.seating.id} ${screen.war.turn} ${assigning()}`;

  /** @returns {any[]} */
  function draft() {
    const [storedTag, items] = (preference(draftKey()) ?? "").split("\n");
    return storedTag === draftTag() ? JSON.parse(items) : [];
  }

  /** @param {unknown[]} items */
  function saveDraft(items) {
    setPreference(draftKey(), `${draftTag()}\n${JSON.stringify(items)}`);
    kit.redraw();
  }

  const due = () =>
    screen.war.plotting && screen.war.waiting_for.includes(screen.viewer ?? "") && !screen.game.result;
  const assigning = () => due() && screen.viewer === "ohama" && !screen.war.assigned;
  const camp = () => screen.war.camps[screen.viewer ?? ""];
  /** @returns {number[]} */
  const order = () => (draft().length ? draft() : camp().cards.map((_, n) => n));

  /** Ohama's nine cards, laid over the map. */
  function hand() {
    const swap = (/** @type {number} */ turn) => () => {
      const [cards, first] = [order(), firstPicked];
      firstPicked = first === null ? turn : null;
      if (first !== null) [cards[first], cards[turn]] = [cards[turn], cards[first]];
      saveDraft(cards);
    };
    const cards = order().map((dealt, turn) => {
      const face = cardFace(screen, camp().cards[dealt].card, say(screen.war.stages[turn + 1]));
      return h("li", {}, button(face, swap(turn), { "aria-pressed": turn === firstPicked }));
    });
    return h(".veil.dealt", { key: "hand" }, h("ol.hand", {}, cards));
  }

  function assignment() {
    const assign = () => kit.send({ type: "assign", side: "ohama", order: order() });
    const turn = () => {
      showingMap = !showingMap;
      kit.redraw();
    };
    return {
      headline: t("assign"),
      body: h("p", {}, t("assign.help")),
      buttons: [
        button(t(showingMap ? "assign.cards" : "assign.map"), turn),
        button(t("assign.done"), assign, { id: "assign", class: { primary: true } }),
      ],
    };
  }

  function plot() {
    const [{ war, viewer }, chits] = [screen, draft()];
    const fits = (/** @type {string[]} */ begun) =>
      war.legal_plots.some((it) => `${it} `.startsWith(`${begun.join(" ")} `));
    const kinds = Object.entries(war.chit_names).map(([kind, name]) => {
      const fault = camp().faults[kind];
      const warning = fault && h("span.warning", { role: "img", "aria-label": say(fault) }, "!");
      const attributes = { "data-plot": kind, "data-repeatable": true, title: fault && say(fault) };
      return button(
        [say(name), warning],
        fits([...chits, kind]) && (() => saveDraft([...chits, kind])),
        attributes,
      );
    });
    const number = camp().cards[war.turn - 1].card;
    const card = number === null ? null : war.scenario.cards[number];
    const about = card
      ? [h("b", {}, t("plot.card", { card: say(card.name) })), " ", say(card.text)]
      : t("plot.unseen");
    const fault = chits.map((kind) => camp().faults[kind]).findLast(Boolean);
    const caution = fault && h("p.caution", {}, t("plot.doubt", { fault: say(fault) }));
    const seal =
      war.legal_plots.includes(chits.join(" ")) && (() => kit.send({ type: "plot", side: viewer, chits }));
    const erase = chits.length > 0 && (() => saveDraft(chits.slice(0, -1)));
    return {
      headline: t("plot"),
      body: [h("p.about", {}, about), caution, h(".chit-rack", {}, kinds)],
      buttons: [
        button("⌫", erase, { "aria-label": t("plot.erase"), "data-repeatable": true }),
        button(seal ? t("plot.seal") : t("plot.more", { count: chits.length }), seal, {
          id: "seal",
          class: { primary: true },
        }),
      ],
    };
  }

  return {
    due,
    chits: () => (due() && !assigning() ? draft() : []),
    overlay: () => assigning() && !showingMap && hand(),
    orders: () => (assigning() ? assignment() : plot()),
  };
}
