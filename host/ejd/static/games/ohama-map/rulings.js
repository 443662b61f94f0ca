// The dialog for one box, with the rulings that apply to it, and the settings for unknown rules.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { assumedHint, button, menu, section } from "../../screens/games/parts.js";
import { t as keeper } from "../ohama/strings.js";
import { counter, pieceName } from "./pieces.js";
import { t } from "./strings.js";

/** @typedef {import("./war.js").Screen} Screen */

/** @param {Screen} screen @param {string} box */
export function openBox(screen, box) {
  const { kit } = screen;
  const sides = Object.keys(screen.game.sides);
  /** @type {Set<number>} */
  const chosen = new Set();
  let ruling = screen.war.task?.kind === "ruling";

  /** @param {string} what */
  const rule = async (what, fields = {}) =>
    (await kit.send({ type: "ruling", do: what, box, pieces: [...chosen], ...fields })) && kit.closeSheet();

  /** @template Value @param {string} label @param {{value: Value, label: string}[]} options
   * @param {(value: Value) => unknown} act */
  const oneOf = (label, options, act) =>
    options.length > 0 &&
    menu(
      label,
      [{ value: undefined, label: "" }, ...options],
      undefined,
      (it) => it !== undefined && act(it),
    );

  function tools() {
    const { scenario, stacks, lost, holders } = screen.war;
    const others = Object.entries(scenario.boxes).filter(([key]) => key !== box);
    const sidesAllowed = sides.filter((side) => (stacks[box]?.[0].side ?? side) === side);
    const holder = (/** @type {string | null} */ value) => ({
      value,
      label: value ? screen.nameOf(value) : keeper("nobody"),
    });
    const gone = lost.filter(({ side }) => sidesAllowed.includes(side));
    const buttons = [
      stacks[box] && button(t("ruling.remove"), chosen.size > 0 && (() => rule("remove"))),
      stacks[box]?.some(({ tried }) => !tried) &&
        button(t("ruling.turnUp"), chosen.size > 0 && (() => rule("turn-up"))),
      sidesAllowed.map((side) =>
        button(t("ruling.recruit", { side: screen.nameOf(side) }), () => rule("recruit", { for: side })),
      ),
    ];
    const menus = [
      chosen.size > 0 &&
        oneOf(
          t("ruling.move"),
          others.map(([value, it]) => ({ value, label: say(it.name) })),
          (to) => rule("move", { to }),
        ),
      !stacks[box] &&
        menu(t("ruling.hold"), [...sides, null].map(holder), holders[box], (side) =>
          rule("hold", { for: side }),
        ),
      oneOf(
        t("ruling.back"),
        gone.map((it) => ({ value: it.id, label: `${screen.nameOf(it.side)} · ${pieceName(it)}` })),
        (id) => rule("bring-back", { pieces: [id] }),
      ),
    ];
    return [
      stacks[box] && h("p.hint", {}, t("ruling.pieces")),
      h(".buttons", {}, buttons),
      h(".fields", {}, menus),
    ];
  }

  kit.openSheet(() => {
    const { scenario, stacks, holders } = screen.war;
    const toggle = (/** @type {number} */ id) => ({
      "aria-pressed": chosen.has(id),
      onclick() {
        if (!chosen.delete(id)) chosen.add(id);
        kit.redraw();
      },
    });
    const pieces = stacks[box]?.map((piece) => counter(screen.game, piece, ruling ? toggle(piece.id) : {}));
    const holder = holders[box];
    const facts = [
      holder && t("heldBy", { side: screen.nameOf(holder) }),
      scenario.boxes[box].recruiting && t("recruiting"),
    ];
    const begin = () => {
      ruling = true;
      kit.redraw();
    };
    const mayRule = !screen.game.result && sides.some(screen.acts);
    const body = [
      h("p.hint", {}, facts.filter(Boolean).join(" · ")),
      pieces ? h(".counters", {}, pieces) : h("p", {}, t("empty")),
      mayRule && (ruling ? tools() : button(t("ruling"), begin)),
    ];
    return { title: say(scenario.boxes[box].name), body };
  });
}

/** @param {Screen} screen */
export function openPoints(screen) {
  const { kit } = screen;
  const menus = screen.war.settings.map(({ key, topic, choices, chosen, assumed }) => {
    const known = Object.entries(choices).map(([value, words]) => ({ value, label: say(words) }));
    const assumption = assumed
      ? [{ value: "", label: keeper("assuming", { choice: say(choices[chosen]) }) }]
      : [];
    const choose = async (/** @type {string} */ value) => {
      await kit.send({ type: "settings", [key]: value || null });
      if (screen.seating.taken) kit.closeSheet(); // the change awaits the other seat's consent
    };
    return menu(say(topic), [...assumption, ...known], assumed ? "" : chosen, choose, {
      "data-setting": key,
    });
  });
  const { scenario, settings } = screen.war;
  const hint = !scenario.invented && settings.some(({ assumed }) => assumed) && assumedHint();
  return [h("p", {}, t("ruling.help")), section(keeper("openPoints"), hint, h(".fields.points", {}, menus))];
}

/** @param {Screen} screen */
export function rulesInBrief(screen) {
  const { rules, settings } = screen.war;
  const points = settings.map(({ topic, choices, chosen }) => `${say(topic)}: ${say(choices[chosen])}`);
  const items = [t("legend"), ...Object.values(rules).map(say), ...points].map((line) => h("li", {}, line));
  return h("details", { id: "rules" }, h("summary", {}, keeper("rules")), h("ul.rules", {}, items));
}
