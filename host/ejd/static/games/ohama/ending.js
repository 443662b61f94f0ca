// After the last turn, if the players have set the result aside: all that is left is to name another.

import { readout } from "../../screens/combat/readout.js";
import { button, say } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @param {import("../../lib/events.js").Kit} kit */
export function outOfTurns(kit) {
  const buttons = kit.game.results.map(({ winner, headline }) =>
    button(say(headline), () => kit.sendOnce({ type: "result", winner })),
  );
  return readout("result", { over: say(kit.game.stage), headline: t("whoWon"), buttons });
}
