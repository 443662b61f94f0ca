// Own die decides whether the computer rolls for itself, so it is stored with the game. Every screen that
// shows the game follows that choice, and a switch on any of them changes it.

import { ask, latest, on } from "../../lib/api.js";
import { byHand, setByHand } from "../../lib/device.js";

/** Keeps the two in step until the returned function is called. @param {number} number the game's */
export function shareOwnDie(number) {
  /** The switch's position, until the game has stored it. Only a tap on the switch turns Own die off.
   * @type {boolean | null} */
  let wanted = byHand() ? true : null;

  function reconcile() {
    if (latest.opponent?.game !== number || (latest.server ?? "online") !== "online") return;
    const stored = latest.opponent.by_hand;
    if (wanted === stored) wanted = null;
    if (wanted !== null) ask("/api/opponent", { number, by_hand: wanted });
    else if (stored !== byHand()) setByHand(stored);
  }

  const stopSwitch = on("hand", () => {
    wanted = byHand();
    reconcile();
  });
  const stopGame = on(["opponent", "server"], reconcile);
  reconcile();
  return () => {
    stopSwitch();
    stopGame();
  };
}
