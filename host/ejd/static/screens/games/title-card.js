// A title's card in the list of games, with its two ways to play: on the screen, and beside a real board.

import { h } from "../../lib/dom.js";
import { language, say, translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { button } from "./parts.js";
import { t as shared } from "./strings.js";

/** @typedef {{game: string, title: import("../../lib/events.js").Words, view: import("../../lib/events.js").GameView | null}} Known */

export const strings = {
  screen: msg("On the screen"),
  board: msg("Beside my own board"),
};
const t = translator(strings);

/** @param {Known[]} games @param {(game: string, more?: object) => Promise<void>} begin */
export function titleCards(games, begin) {
  /** @param {Known} known */
  function way({ game, title, view }) {
    const label = { "aria-label": `${shared("start")}: ${say(title)}` };
    return h(
      "section.way",
      { key: game, "data-game": game },
      h("h3", {}, t(view?.keeper ? "screen" : "board")),
      h("p", {}, view && say(view.blurb)),
      view?.starts?.((more) => begin(game, more)) ?? button(shared("start"), () => begin(game), label),
    );
  }

  /** @param {Known} keeper */
  function card(keeper) {
    const other = language === "ja" ? 0 : 1;
    const otherTitle = h("small", { lang: other ? "ja" : "en" }, keeper.title[other]);
    const onScreen = games.filter(({ view }) => view?.keeper === keeper.game);
    const heading = h("h2", {}, say(keeper.title), otherTitle);
    return h("section.box", { key: keeper.game }, heading, onScreen.map(way), way(keeper));
  }

  return games.filter(({ view }) => !view?.keeper).map(card);
}
