// The text beside the map: what to do next, the odds of a declared attack, and the last verdict.

import { latest, post } from "../../lib/api.js";
import { byHand } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { attackPanel } from "../../lib/panel.js";
import { matchup, oddsList, outcome, winner } from "../../lib/verdict.js";
import { prompt, readout } from "../../screens/combat/readout.js";
import { button, capital } from "../../screens/games/parts.js";
import { FORCES, SEATS, t } from "./strings.js";

/** @typedef {import("./types.js").Kit} Kit */
/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {{chosen?: Ship, placing?: Ship, clear(): void, nextShip(): void, leadersMoveAlone: boolean,
 *   toggleFormation(): void}} Choice */

/** The last step, if it was an attack and its lamp is still lit. @param {Kit} kit */
export function justResolved({ game: { last } }) {
  return last?.roll && last.roll === latest.table.last?.id ? last.event : null;
}

/** @param {Kit} kit */
const pendingVerdicts = ({ game }) =>
  game.declared && latest.table.waiting?.view === "games" ? latest.table.waiting.verdicts : null;

/** The two bars over the lamps. @param {Kit} kit */
export function lamps(kit) {
  const [verdicts, decided] = [pendingVerdicts(kit), justResolved(kit)];
  return verdicts ? attackPanel(verdicts[0]) : attackPanel(decided?.verdict ?? null, latest.table.last?.face);
}

/** @param {Kit} kit @param {Choice} choice */
export function instructions(kit, choice) {
  const { chosen, placing, clear, nextShip } = choice;
  const { game, state } = kit;
  const phase = state.side ? t(`phase.${state.phase}`, { side: t(state.side) }) : t("setUp");
  const ready = state.ships.filter((ship) => ship.reach ?? ship.targets).length;
  const next =
    ready > 0 &&
    button(t("nextShip", { count: ready }), nextShip, { id: "next-ship", "data-repeatable": true });
  const [verdicts, decided] = [pendingVerdicts(kit), justResolved(kit)];
  const cancel = button(t("clear"), clear);

  if (placing)
    return readout("picking", { headline: say(placing.name), body: t("ask.place"), buttons: cancel });
  if (verdicts) {
    const rollsAutomatically = !state.acting && latest.device?.kind === "virtual" && !byHand();
    const press = !rollsAutomatically && h("p.prompt", {}, state.acting ? prompt() : t("press.computer"));
    const spare = state.acting && game.spare && button(t("useSpare", game.spare), kit.useSpareRoll);
    return readout("waiting", {
      headline: matchup(verdicts[0]),
      body: oddsList(verdicts),
      buttons: [press, spare, state.acting ? cancel : fasterButton()],
    });
  }
  if (chosen) return shipCard(kit, chosen, next, choice);
  if (decided) {
    const { verdict } = decided;
    return readout("verdict", {
      roll: { id: latest.table.last.id, face: verdict.face },
      verdict,
      side: winner(verdict),
      over: matchup(verdict),
      headline: outcome(verdict),
      buttons: state.acting ? next : fasterButton(),
    });
  }
  if (!state.acting) {
    const last = game.last?.event.type === "move" && capital(say(game.last.lines[0].words));
    return readout("watching", {
      side: state.side && SEATS[state.side],
      headline: phase,
      body: last || t("computer"),
      buttons: fasterButton(),
    });
  }
  return readout("guiding", {
    side: SEATS[state.acting],
    headline: phase,
    body: t(`ask.${expectedAction(state, ready > 0)}`),
    buttons: next,
  });
}

/** The key of the prompt for the player whose turn it is.
 * @param {import("./types.js").State} state @param {boolean} anyShipReady */
function expectedAction({ turn, phase }, anyShipReady) {
  const settingUp = !turn;
  if (settingUp) return anyShipReady ? "setUp" : "wait";
  if (!anyShipReady) return "none";
  return phase === "move" ? "move" : "attack";
}

/** @param {Kit} kit @param {Ship} ship @param {unknown} next @param {Choice} choice */
function shipCard(kit, ship, next, { leadersMoveAlone, toggleFormation }) {
  const { state } = kit;
  const maySwap = !state.turn && ship.leader && ship.side !== state.computer;
  const swap = maySwap && button(t("swap"), () => kit.openSheet(() => swapSheet(kit, ship)));
  const leads = Boolean(ship.followers?.length);
  const formation = leads && button(t(leadersMoveAlone ? "together" : "alone"), toggleFormation);
  const condition = capital([ship.state, ...ship.deeds].map((word) => t(word)).join(t("list")));
  const moving = [t(leads && !leadersMoveAlone ? "ask.formation" : "ask.hex"), attackKey(ship)];
  return readout("ship", {
    side: SEATS[ship.side],
    over: t("facts", state.kinds[ship.kind]),
    headline: say(ship.name),
    body: ship.reach ? moving : ship.targets ? t(`ask.${state.phase}`) : condition,
    buttons: formation || swap ? [formation, swap] : next,
  });
}

/** What the coloured hexes mean. @param {Ship} ship */
function attackKey(ship) {
  const items = Object.entries(ship.attack_from ?? {})
    .filter(([, hexes]) => hexes.length)
    .map(([attack]) => h("span", {}, h("i.swatch", { "data-attack": attack }), t(`from.${attack}`)));
  return h("p.attack-key", {}, items);
}

/** @param {Kit} kit @param {Ship} ship */
function swapSheet(kit, ship) {
  const swap = async (/** @type {Ship} */ other) =>
    (await kit.send({ type: "swap", ship: ship.key, with: other.key })) && kit.closeSheet();
  const buttons = kit.state.ships
    .filter((other) => other.leader && other.side === ship.side && other.key !== ship.key)
    .map((other) => button(t("swap.long", { name: say(other.name) }), () => swap(other)));
  return { title: say(ship.name), body: [h("p", {}, t("swap.help")), h(".buttons", {}, buttons)] };
}

function fasterButton() {
  const hurried = Boolean(latest.opponent?.hurried);
  return button(t("hurry"), () => post("/api/opponent", { hurried: !hurried }), {
    id: "hurry",
    "aria-pressed": hurried,
  });
}

/** Each side's ship count and score, shown in the map's corners. @param {import("./types.js").State} state */
export function score({ forces, ships_through: count, map }) {
  const force = (/** @type {import("./types.js").Force} */ side) =>
    h(
      "p",
      { "data-side": SEATS[side] },
      h("b", {}, t(side)),
      t("tally", forces[side]),
      side === "genji" && count > 0 && ` · ${t("crossed", { count })}`,
    );
  const title = h("p.cartouche", {}, say(map.title), map.invented && h("span.tag", {}, t("invented")));
  return [h(".forces", { id: "forces" }, FORCES.map(force)), title];
}

let barsShown = true;
const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) => {
  barsShown = target.open;
};

/** The chart, and this phase's rules. @param {import("./types.js").State} state */
export function help({ kinds, phase, settings }) {
  const bar = (/** @type {string} */ colour, /** @type {number} */ length) =>
    h("i", { "data-colour": colour, style: { "--length": length } }, length);
  const rows = Object.values(kinds).map(({ side, name, white, yellow, points }) =>
    h(
      "tr",
      { "data-side": SEATS[side] },
      h("th", { scope: "row" }, say(name)),
      h("td.bars", {}, bar("white", white), bar("yellow", yellow)),
      h("td", {}, points || ""),
    ),
  );
  const [sourced, open] = RULES[phase ?? "start"];
  const inForce = settings
    .filter(({ rule }) => open.includes(rule))
    .map(({ choices, chosen }) => capital(say(choices[chosen])));
  const bullets = [...sourced.map((key) => t(`rule.${key}`)), ...inForce].map((item) => h("li", {}, item));
  return [
    h(
      "details",
      { id: "bars", open: barsShown, ontoggle },
      h("summary", {}, t("chart")),
      h("table.fleet-bars", {}, rows),
    ),
    h(
      "details",
      { id: "rules" },
      h("summary", {}, t("rules")),
      h("ul.rules", {}, bullets),
      h("p.hint", {}, t("keys")),
    ),
  ];
}

// For each phase: the keys of its published rules, and of the settings that affect it.
const RULES = {
  start: [["genjiWin", "heikeWin", "points"], ["line"]],
  move: [
    ["zones", "leaving", "yoshitsune", "stacking", "genjiWin"],
    ["slant", "friends", "coast", "line"],
  ],
  arrows: [
    ["fire", "hits"],
    ["arrows", "attacks"],
  ],
  melee: [
    ["adjacent", "loser"],
    ["neither", "attacks"],
  ],
};
