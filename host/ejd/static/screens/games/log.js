// A game's log on the page, and the announcement of each step for a screen reader.

import { h } from "../../lib/dom.js";
import { say, t as shared } from "../../lib/i18n.js";
import { capital, seat, shownMarks, tags } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../lib/events.js").Game} Game */

/** What the last step did, or undid. @param {Game} before @param {Game} game */
export function announcement(before, game) {
  const undone = game.steps < before.steps;
  const parts = ((undone ? before : game).last?.lines ?? []).flatMap(({ words, face, marks }) => [
    face && shared("lamp", { face }),
    say(words),
    ...shownMarks(marks).map((mark) => say(game.marks[mark])),
  ]);
  return [undone && say(game.marks.undone), ...parts, game.result && say(game.result.headline)]
    .filter(Boolean)
    .join(". ");
}

/** @param {Game} game */
export function gameLog(game) {
  const lines = [...game.story].reverse();
  const items = lines.map(({ words, side, face, marks, undone, stage }, index) => [
    stage[0] !== lines[index - 1]?.stage[0] && h("li.stage", {}, say(stage)),
    h(
      "li",
      { "data-side": seat(game, side), class: { undone } },
      h(
        "span.dot",
        face ? { role: "img", "aria-label": shared("lamp", { face }), class: { face: true } } : {},
        face,
      ),
      h("span", {}, h(undone ? "s" : "span", {}, capital(say(words))), tags(undone ? ["undone"] : marks)),
    ),
  ]);
  return (
    lines.length > 0 && h("section.story", { id: "story", "aria-label": t("story") }, h("ol", {}, items))
  );
}
