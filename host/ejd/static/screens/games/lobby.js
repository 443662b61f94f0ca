// The games that can be started, and those in the logbook.

import { get, latest, on, post, showLink } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { language, say } from "../../lib/i18n.js";
import { openGameButton, saveGameButton } from "../records/files.js";
import { button, seat } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../lib/events.js").GameView} GameView @typedef {import("../../lib/events.js").Words} Words */

const SHOWN_AT_FIRST = 30;

/** @param {HTMLElement} root @param {(name: string) => Promise<GameView>} viewOf */
export function lobby(root, viewOf) {
  let open = true;
  let all = false;
  let asked = 0;

  /** @param {string} path @param {object} [body] */
  async function sitDown(path, body) {
    if (await post(path, body)) location.hash = "#games";
  }

  /** @param {{game: string, title: Words}} known @param {GameView | null} view */
  function box({ game, title }, view) {
    const otherTitle = h(
      "small",
      { lang: language === "ja" ? "en" : "ja" },
      title[language === "ja" ? 0 : 1],
    );
    const begin = (more = {}) => sitDown("/api/games", { game, ...more });
    const start = { class: { primary: true }, "aria-label": `${t("start")}: ${say(title)}` };
    return h(
      "section.box",
      { key: game, "data-game": game },
      h("h2", {}, say(title), otherTitle),
      h("p", {}, view && say(view.blurb)),
      view?.starts ? h(".buttons", {}, view.starts(begin)) : button(t("start"), () => begin(), start),
    );
  }

  /** @param {import("../../lib/events.js").Outline & {began: string, error_words?: Words}} kept */
  function row(kept) {
    const number = h("b.count", {}, kept.number);
    if (kept.error_words) return h("li", { key: kept.number }, number, h("p", {}, say(kept.error_words)));
    const { result } = kept;
    const when = new Date(kept.began).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const details = [when, Object.values(kept.players).join(t("versus"))].filter(Boolean).join(" · ");
    const onTable = kept.number === latest.game?.number && [" ", h("span.tag", {}, t("onTable"))];
    return h(
      "li",
      { key: kept.number, "data-side": seat(kept, result?.winner) },
      number,
      h(
        "p",
        {},
        h("b", {}, say(kept.title), onTable),
        h("span", {}, say(result ? result.headline : kept.stage)),
        h("small", {}, details),
      ),
      h(
        ".buttons",
        {},
        button(t(result?.settled ? "open" : "resume"), () => sitDown(`/api/games/${kept.number}/resume`)),
        showLink("a.button", `/api/games/${kept.number}/report?language=${language}`, t("report")),
        saveGameButton(kept.number),
      ),
    );
  }

  async function draw() {
    asked += 1;
    const mine = asked;
    /** @type {{known: {game: string, title: Words}[], kept: Parameters<typeof row>[0][], count: number} | null} */
    const games = await get(all ? "/api/games" : `/api/games?newest=${SHOWN_AT_FIRST}`);
    if (!games) return;
    const views = await Promise.all(games.known.map(({ game }) => viewOf(game).catch(() => null)));
    if (!open || mine !== asked) return;
    const showAll = () => {
      all = true;
      draw();
    };
    const boxes = games.known.map((known, index) => box(known, views[index]));
    const kept = h(
      "section.kept",
      {},
      h("h2", {}, t("kept")),
      h("ol", {}, games.kept.map(row)),
      games.count > games.kept.length && button(t("kept.all", games), showAll),
    );
    const fromFile = openGameButton((number) => number && sitDown(`/api/games/${number}/resume`));
    render(
      root,
      h(
        ".lobby",
        {},
        h("p.hint", {}, t("intro")),
        h(".boxes", {}, boxes),
        fromFile,
        games.kept.length > 0 && kept,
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
