// Asks who won, when the last turn is over and the players have rejected the rules' result.

import { say } from "../../lib/i18n.js";
import { readout } from "../../screens/combat/readout.js";
import { button } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @param {import("../../lib/events.js").Kit} kit */
export function outOfTurns(kit) {
  const buttons = kit.game.results.map(({ winner, headline }) =>
    button(say(headline), () => kit.send({ type: "result", winner })),
  );
  return readout("result", { over: say(kit.game.stage), headline: t("whoWon"), buttons });
}
