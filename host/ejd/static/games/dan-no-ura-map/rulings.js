// The Overrule dialog: corrects a ship or the phase, and sets the rules that no source gives.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { assumedHint, button, capital, choices, menu, section } from "../../screens/games/parts.js";
import { momentMenu } from "../dan-no-ura/turns.js";
import { SEATS, t } from "./strings.js";

/** @typedef {import("./types.js").Ship} Ship */

/**
 * @param {import("./types.js").Kit} kit @param {Ship} ship the ship that is selected in the dialog
 * @param {(key: string) => void} choose @param {() => void} place
 */
export function rulings(kit, ship, choose, place) {
  const { state } = kit;
  const rule = (/** @type {object} */ change) => kit.send({ type: "ship", ship: ship.key, ...change });
  const conditions = ["healthy", "damaged", "eliminated"].map((value) => ({
    value,
    label: t(value),
    side: SEATS[ship.side],
  }));
  const ships = state.ships.map(({ key, name }) => ({ value: key, label: say(name) }));
  return [
    !kit.game.result && [
      h(
        ".part",
        {},
        menu(t("ship"), ships, ship.key, choose),
        choices(say(ship.name), conditions, ship.state, (/** @type {string} */ to) => rule({ state: to })),
        h(
          ".buttons",
          {},
          button(t("place"), place),
          button(t("rested"), ship.deeds.length > 0 && (() => rule({ rested: true }))),
        ),
      ),
      momentMenu(kit, state.moments.slice(state.turn ? 1 : 0)),
    ],
    section(
      t("settings"),
      state.settings.some(({ assumed }) => assumed) && assumedHint(),
      state.settings.map((setting) => settingMenu(kit, setting)),
    ),
  ];
}

/** @param {import("./types.js").Kit} kit @param {import("./types.js").State["settings"][number]} setting */
function settingMenu(kit, { rule, topic, choices: all, chosen, assumed }) {
  const settle = (/** @type {string} */ choice) => kit.send({ type: "settings", rules: { [rule]: choice } });
  const options = Object.entries(all).map(([value, words]) => ({ value, label: capital(say(words)) }));
  return h(
    ".setting",
    { "data-rule": rule },
    menu(say(topic), options, chosen, settle),
    assumed && button(t("settle"), () => settle(chosen)),
  );
}
