// The opening card of a game on a map: what the battle is, and how to win it.

import { h } from "../../lib/dom.js";
import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { button } from "./parts.js";

export const strings = {
  goal: msg("Goal"),
  yours: msg("Your goal, as {side}"),
  theirs: msg("Goal of {side}"),
  play: msg("To the map"),
};
const t = translator(strings);

/**
 * @typedef {object} Briefing
 * @property {string} title
 * @property {string} story
 * @property {Record<string, {name: string, seat: string, goal: string}>} sides
 * @property {unknown} more how it is played
 */

/**
 * The card opens by itself the first time that this browser plays a side against the computer.
 * @param {Pick<import("../../lib/events.js").Kit, "game" | "openSheet" | "closeSheet">} kit
 * @param {string | null} computer the computer's side
 * @param {() => Briefing} contents
 * @returns {() => unknown} draws the button that opens it again
 */
export function createBriefing(kit, computer, contents) {
  function sheet() {
    const { title, story, sides, more } = contents();
    const goals = Object.entries(sides)
      .filter(([side]) => side !== computer)
      .map(([, { name, seat, goal }]) =>
        h(
          "section.goal",
          { "data-side": seat },
          h("h3", {}, t(computer ? "yours" : "theirs", { side: name })),
          h("p", {}, goal),
        ),
      );
    const play = button(t("play"), kit.closeSheet, { class: { primary: true } });
    return { title, body: h(".briefing", { id: "briefing" }, h("p", {}, story), goals, more, play) };
  }

  const open = () => kit.openSheet(sheet);
  const seen = `briefed ${kit.game.game} against ${computer}`;
  if (computer && !kit.game.result && !preference(seen)) {
    setPreference(seen, "yes");
    queueMicrotask(open); // once the game has been drawn
  }
  return () => button(t("goal"), open, { id: "goal", key: "goal" });
}
