// A game on the map: handles taps on hexes, and lays out the page.

import { on, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { createBriefing } from "../../screens/games/briefing.js";
import { nextLabel, tideTrack } from "../dan-no-ura/turns.js";
import { briefing } from "./briefing.js";
import { help, instructions, justResolved, lamps, score } from "./cards.js";
import { shareOwnDie } from "./own-die.js";
import { createReview } from "./review.js";
import { rulings } from "./rulings.js";
import { createStage } from "./stage.js";

/** @typedef {import("./types.js").Ship} Ship */

/** @param {import("./types.js").Kit} kit */
export function open(kit) {
  /** @type {string | undefined} */
  let chosenKey;
  /** @type {string | undefined} */
  let placingKey; // the ship that the players are about to relocate by a ruling
  // The ship in the Overrule dialog: the last one chosen. It stays when other ships move.
  let overruledKey = kit.state.ships[0].key;
  /** The attack that this screen declared, as JSON. @type {string | undefined} */
  let declaredHere;
  let isOpen = true;
  let leadersMoveAlone = false;
  const goalButton = createBriefing(kit, kit.state.computer, () => briefing(kit));
  const stage = createStage(kit.state.map, tap, { KeyS: nextShip, KeyT: nextTarget });
  const review = createReview(kit);

  const shipOf = (/** @type {string | undefined} */ key) => kit.state.ships.find((ship) => ship.key === key);
  const mayAct = (/** @type {Ship} */ ship) => Boolean(ship.reach ?? ship.targets);

  const following = (/** @type {Ship | undefined} */ ship) => (!leadersMoveAlone && ship?.followers) || [];

  function toggleFormation() {
    leadersMoveAlone = !leadersMoveAlone;
    kit.redraw();
  }

  /** Chooses a ship, and its target too if it has only one. @param {Ship | undefined} ship */
  function chooseAndAim(ship) {
    const isAnotherScreens = kit.game.declared && JSON.stringify(kit.game.declared) !== declaredHere;
    const [target, another] = Object.keys(ship?.targets ?? {}).map(shipOf);
    if (!ship || !target || another || isAnotherScreens) return choose(ship?.key);
    chosenKey = overruledKey = ship.key;
    attack(ship, target);
  }

  function choose(/** @type {string | undefined} */ key) {
    chosenKey = key;
    overruledKey = key ?? overruledKey;
    placingKey = undefined;
    // Another screen's attack is cancelled only by its button.
    if (JSON.stringify(kit.game.declared) === declaredHere) kit.declare(null);
    declaredHere = undefined;
    // Draw the map at once, and the text beside it after the next frame, so that the tap feels quick.
    stage.draw(scene());
    requestAnimationFrame(() => setTimeout(() => isOpen && kit.redraw()));
  }

  /** @param {Ship} ship @param {Ship} target */
  async function attack(ship, target) {
    const declared = { ship: ship.key, target: target.key };
    const before = declaredHere;
    declaredHere = JSON.stringify(declared);
    const accepted = await kit.declare(declared);
    if (!accepted) declaredHere = before;
  }

  function cancel() {
    declaredHere = undefined;
    if (kit.game.declared && kit.state.acting) kit.declare(null);
    choose(undefined);
  }

  /** @returns {import("./types.js").Scene} */
  function scene() {
    const { game, state } = kit;
    const chosen = shipOf(chosenKey);
    const fight = game.declared ?? (chosen ? null : justResolved(kit)?.declared);
    return review.scene() ?? { state, chosen, following: following(chosen), fight, settled: !game.declared };
  }

  /** An illegal move is sent too, so that the referee explains why it is illegal. @param {string | null} label */
  function tap(label) {
    const { state } = kit;
    if (kit.game.result) return;
    if (!label) return choose(undefined);
    if (placingKey) return kit.send({ type: "ship", ship: placingKey, at: label });
    const there = state.ships.find((ship) => ship.on_map && ship.at === label);
    const chosen = shipOf(chosenKey);
    if (!chosen || chosen.side !== state.acting || there?.side === chosen.side) return chooseAndAim(there);
    if (state.phase === "arrows" || state.phase === "melee") {
      return there ? attack(chosen, there) : choose(undefined);
    }
    if (there || (!state.turn && !chosen.reach)) return choose(there?.key);
    const event = { type: "move", ship: chosen.key, to: label };
    if (!following(chosen).length) return kit.send(event);
    post(`/api/games/${kit.game.number}/together`, { event, revision: kit.game.revision });
  }

  function nextShip() {
    const { ships } = kit.state;
    const from = ships.findIndex(({ key }) => key === chosenKey) + 1;
    const next = [...ships.slice(from), ...ships.slice(0, from)].find(mayAct);
    if (!next) return;
    chooseAndAim(next);
    stage.pointAt(next.at);
  }

  function nextTarget() {
    const places = Object.keys(shipOf(chosenKey)?.targets ?? {}).map((key) => shipOf(key)?.at ?? "");
    if (places.length) stage.pointAt(places[(places.indexOf(stage.cursor()) + 1) % places.length]);
  }

  function changed(/** @type {any} */ before) {
    if (kit.game.play === before.play) return;
    placingKey = undefined;
    declaredHere = undefined;
    if (!["swap", "ship"].includes(kit.game.last?.event.type)) chosenKey = undefined;
  }

  function place() {
    placingKey = overruledKey;
    kit.closeSheet();
    kit.redraw();
  }

  function draw() {
    const { game, state } = kit;
    const [chosen, shown] = [shipOf(chosenKey), scene()];
    const { next } = state;
    const fighting = Boolean(game.declared ?? justResolved(kit));
    return {
      track: tideTrack(shown.state),
      next: next && {
        label: nextLabel(state, next),
        go: state.acting && (() => kit.send(next)),
        due: Boolean(state.acting) && !state.ships.some(mayAct),
      },
      board: h(
        ".strait",
        {},
        h(".framed", {}, stage.draw(shown), score(shown.state), goalButton()),
        game.result && review.controls(),
      ),
      readout: [
        instructions(kit, {
          chosen,
          placing: shipOf(placingKey),
          clear: cancel,
          nextShip,
          leadersMoveAlone,
          toggleFormation,
        }),
        h(".lamps-beside", { class: { idle: !fighting } }, lamps(kit)),
      ],
      help: help(state),
      rulings: () => rulings(kit, shipOf(overruledKey) ?? state.ships[0], choose, place),
    };
  }

  const subscriptions = [on("opponent", kit.redraw)];
  if (kit.state.computer) subscriptions.push(shareOwnDie(kit.game.number));
  const close = () => {
    isOpen = false;
    for (const stop of subscriptions) stop();
  };
  return { draw, changed, close };
}
