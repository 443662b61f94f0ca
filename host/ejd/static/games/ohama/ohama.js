// March of Ohama-no-miko on the real board: each side's actions as its chits are revealed, the cities and cards.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { readout } from "../../screens/combat/readout.js";
import {
  assumedHint,
  button,
  choices,
  menu,
  playerNames,
  seat,
  section,
  tags,
  turnTrack,
} from "../../screens/games/parts.js";
import { t as common } from "../../screens/games/strings.js";
import { actionsLeft, camp } from "./camp.js";
import { combat } from "./combat.js";
import { outOfTurns } from "./ending.js";
import { t } from "./strings.js";

/** @param {import("./keeper.js").Keeper} kit */
function open(kit) {
  const sides = Object.keys(kit.game.sides);
  /** @param {string} side @returns {{value: string | null, label: string, side?: string}} */
  const option = (side) => ({ value: side, label: say(kit.game.sides[side]), side: seat(kit.game, side) });
  const playing = () => !kit.game.result && kit.state.turn <= kit.state.turns;

  /** @param {[string, import("../../lib/events.js").Words]} entry */
  function city([key, name]) {
    const options = [option(sides[0]), { value: null, label: t("nobody") }, option(sides[1])];
    const holders = choices(
      t("holds", { city: say(name) }),
      options,
      kit.state.holders[key],
      (holder) => playing() && kit.send({ type: "city", city: key, holder }),
    );
    return h(".city", {}, h("h3", {}, say(name)), holders);
  }

  function firstToAct() {
    const question = section(
      t("whoFirst"),
      h("p.hint", {}, t("whoFirst.help")),
      choices(t("whoFirst"), sides.map(option), kit.state.first, (first) =>
        kit.send({ type: "settings", first }),
      ),
    );
    return h(".asked", { class: { open: !kit.state.first } }, question);
  }

  function settings() {
    const menus = kit.state.settings.map(({ key, topic, choices: named, chosen }) => {
      const known = Object.entries(named).map(([value, words]) => ({ value, label: say(words) }));
      return menu(
        say(topic),
        [{ value: null, label: t("assuming", { choice: known[0].label }) }, ...known],
        chosen,
        (value) => kit.send({ type: "settings", [key]: value }),
        { "data-setting": key },
      );
    });
    return section(t("openPoints"), kit.state.settings.some(({ chosen }) => !chosen) && assumedHint(), menus);
  }

  function setUp() {
    const steps = kit.state.checklist.map(({ words }) => h("li", {}, say(words)));
    return h(
      "section.card.papers",
      { id: "set-up" },
      h(".column", {}, firstToAct(), section(t("checklist"), h("ol.rules", {}, steps))),
      h(".column", {}, settings(), section(common("players"), playerNames(kit))),
    );
  }

  function statusPanel() {
    const { game, state } = kit;
    if (state.turn > state.turns) return outOfTurns(kit);
    if (!state.turn || !state.first) {
      const body = h("p", {}, t(state.first ? "setUp.ready" : "setUp.ask"));
      return readout("briefing", { over: say(game.title), headline: say(game.stage), body });
    }
    const toCome = sides
      .filter((side) => actionsLeft(state, side))
      .map((side) => `${option(side).label} ${actionsLeft(state, side)}`);
    const remaining = h(
      "p",
      {},
      toCome.length ? t("remaining", { sides: toCome.join(" · ") }) : t("allRevealed"),
    );
    if (!game.last || !["action", "allow", "combat", "city"].includes(game.last.event.type)) {
      const plot = h("p", {}, t("plot", { side: option(state.first).label }));
      return readout("briefing", {
        headline: say(game.stage),
        body: state.actions.length ? remaining : plot,
      });
    }
    const [{ words, side, marks }] = game.last.lines;
    const illegal = marks.includes("illegal");
    return readout(illegal ? "illegal" : "news", {
      side: seat(game, side),
      over: [say(game.stage), tags(marks)],
      headline: say(words),
      body: !illegal && remaining,
      buttons: illegal && [
        h("p.prompt", {}, t("void")),
        button(t("allow"), () => kit.send({ type: "allow" })),
      ],
    });
  }

  function help() {
    const { rules, settings: inForce } = kit.state.words;
    const setting = (/** @type {string} */ key) => say(inForce[key]);
    const lines = [
      say(rules.actions),
      say(rules.card),
      setting("giving-up"),
      say(rules.victory),
      setting("cities"),
    ];
    const items = lines.map((line) => h("li", {}, line));
    return h("section", { id: "rules", "aria-label": t("rules") }, h("ul.rules", {}, items));
  }

  function rulings() {
    const { state } = kit;
    const stages = state.words.stages.map((words, value) => ({ value, label: say(words) }));
    const extras = sides
      .filter((side) => !actionsLeft(state, side))
      .flatMap((side) =>
        Object.entries(state.words.actions).map(([action, words]) => ({
          value: { side, action },
          label: `${option(side).label} · ${say(words)}`,
        })),
      );
    const addExtra = async (/** @type {object | null} */ extra) =>
      extra && (await kit.send({ type: "action", ...extra, extra: true })) && kit.closeSheet();
    const jumps = [
      menu(t("goTo"), stages, state.turn, (turn) => kit.send({ type: "turn", turn })),
      extras.length > 0 && menu(t("extra"), [{ value: null, label: "" }, ...extras], null, addExtra),
    ];
    return [state.first && !kit.game.result && h(".fields", {}, jumps), settings(), firstToAct()];
  }

  function sidesPanel() {
    const cities = h(".cities", {}, Object.entries(kit.state.words.cities).map(city));
    const camps = sides.map((side) => camp(kit, side, playing(), () => combat(kit, side)));
    return h("section.panel.realm", {}, cities, camps);
  }

  function draw() {
    const { turn, turns, first } = kit.state;
    const stages = kit.state.words.stages.map(say);
    const cells = stages.slice(1, -1).map((label) => ({ label }));
    const next = {
      label: turn < turns ? stages[turn + 1] : t("end"),
      go: first && (() => kit.send({ type: "turn", turn: turn + 1 })),
      due: turn === 0 || !sides.some((side) => actionsLeft(kit.state, side)),
    };
    return {
      track: turnTrack(cells, turn),
      next: turn <= turns && next,
      board: turn === 0 ? setUp() : sidesPanel(),
      readout: statusPanel(),
      help: help(),
      rulings,
    };
  }

  return { draw };
}

/** @type {import("../../lib/events.js").GameView} */
export default {
  blurb: msg(
    "For owners who play on the real board. The page follows the chits, the cards and the two cities, and works out combat.",
  ),
  open,
};
