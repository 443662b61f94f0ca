// The games that can be started, and those in the logbook.

import { get, latest, on, post } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { language, say } from "../../lib/i18n.js";
import { openGameButton, saveGameButton } from "../records/files.js";
import { button, seat } from "./parts.js";
import { reportButton } from "./report.js";
import { t } from "./strings.js";
import { titleCards } from "./title-card.js";

/** @typedef {import("../../lib/events.js").GameView} GameView @typedef {import("../../lib/events.js").Words} Words */

const SHOWN_AT_FIRST = 30;

/** @param {HTMLElement} root @param {(name: string) => Promise<GameView>} viewOf */
export function lobby(root, viewOf) {
  let open = true;
  let all = false;
  let latestRequest = 0;

  /** @param {string} path @param {object} [body] */
  async function openGame(path, body) {
    if (await post(path, body)) location.hash = "#games";
  }

  /** @param {string} game @param {object} [more] */
  const begin = (game, more) => openGame("/api/games", { game, revision: latest.game?.number ?? 0, ...more });

  /** @param {import("../../lib/events.js").Outline & {began: string, copy_words?: Words, error_words?: Words}} stored */
  function row(stored) {
    const number = h("b.count", {}, stored.number);
    if (stored.error_words)
      return h("li", { key: stored.number }, number, h("p", {}, say(stored.error_words)));
    const { result } = stored;
    const when = new Date(stored.began).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const copy = stored.copy_words && say(stored.copy_words);
    const details = [copy, when, Object.values(stored.players).join(t("versus"))].filter(Boolean).join(" · ");
    const onTable = stored.number === latest.game?.number && [" ", h("span.tag", {}, t("onTable"))];
    return h(
      "li",
      { key: stored.number, "data-side": seat(stored, result?.winner) },
      number,
      h(
        "p",
        {},
        h("b", {}, say(stored.title), onTable),
        h("span", {}, say(result ? result.headline : stored.stage)),
        h("small", {}, details),
      ),
      h(
        ".buttons",
        {},
        button(t(result?.settled ? "open" : "resume"), () => openGame(`/api/games/${stored.number}/resume`)),
        reportButton(stored.number),
        saveGameButton(stored.number),
      ),
    );
  }

  async function draw() {
    latestRequest += 1;
    const request = latestRequest;
    /** @type {{known: {game: string, title: Words}[], kept: Parameters<typeof row>[0][], count: number} | null} */
    const games = await get(all ? "/api/games" : `/api/games?newest=${SHOWN_AT_FIRST}`);
    if (!games) return;
    const views = await Promise.all(games.known.map(({ game }) => viewOf(game).catch(() => null)));
    if (!open || request !== latestRequest) return;
    const showAll = () => {
      all = true;
      draw();
    };
    const known = games.known.map((game, index) => ({ ...game, view: views[index] }));
    const storedList = h(
      "section.kept",
      {},
      h("h2", {}, t("kept")),
      h("ol", {}, games.kept.map(row)),
      games.count > games.kept.length && button(t("kept.all", games), showAll),
    );
    const fromFile = openGameButton((number) => number && openGame(`/api/games/${number}/resume`));
    render(
      root,
      h(
        ".lobby",
        {},
        h(".boxes", {}, titleCards(known, begin)),
        h("p.hint", {}, t("intro")),
        fromFile,
        games.kept.length > 0 && storedList,
      ),
    );
  }

  draw();
  const stop = on(["game", "chart", "imported"], draw);
  return () => {
    open = false;
    stop();
  };
}
