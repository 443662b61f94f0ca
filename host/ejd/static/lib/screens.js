// The page's screens by address, and which of them it opens on.

import { msg } from "./messages.js";
import { preference, setPreference } from "./preferences.js";

/** A seat's link shows its own game, and nothing that all the players share. */
export const seated = new URLSearchParams(location.search).has("seat");

/** A screen's script and styles are screens/FOLDER/FOLDER.js and .css.
 * @typedef {{title: import("./events.js").Words, folder: string, underMore?: boolean}} Screen */

/** @type {Record<string, Screen>} */
const ALL = {
  roll: { title: msg("Roll", "the screen with the device"), folder: "roll" },
  table: { title: msg("Combat", "the screen with the chart"), folder: "combat" },
  games: { title: msg("Games"), folder: "games" },
  fairness: { title: msg("Fairness"), folder: "fairness", underMore: true },
  charts: { title: msg("Charts"), folder: "charts", underMore: true },
  records: { title: msg("Records"), folder: "records", underMore: true },
  device: { title: msg("Device"), folder: "device", underMore: true },
};

export const SCREENS = new Map(Object.entries(seated ? { games: ALL.games } : ALL));

/** Roll's own is linked from index.html. */
export const STYLE_SHEETS = Object.values(ALL)
  .filter((screen) => screen !== ALL.roll)
  .map(({ folder }) => `screens/${folder}/${folder}.css`);

// There is room for the chart and the device together. A phone on its side is too low.
const WIDE = "(min-width: 44.01rem) and (min-height: 30.01rem)";

/** The screen for an address that names none: the last one used, or else the one that suits the display. */
export function openingScreen() {
  if (seated) return "games";
  const last = preference("screen");
  if (last && SCREENS.has(last)) return last;
  return matchMedia(WIDE).matches ? "table" : "roll";
}

/** @param {string} name */
export function rememberScreen(name) {
  if (!seated) setPreference("screen", name);
}
