// The combat dialog. Players enter each unit's strength, and the application works out the outcome.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, menu, seat, tags } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** @typedef {import("./keeper.js").Outcome} Outcome */

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

/** "2 + 0 + 3", "2 0 3" or a total, as a list; null if it is anything else. @param {string} text */
export function strengthsIn(text) {
  const parts = text
    .normalize("NFKC")
    .split(/[\s+,、]+/)
    .filter(Boolean);
  const plain = parts.length > 0 && parts.length < 100 && parts.every((part) => /^\d\d?$/.test(part));
  return plain ? parts.map(Number) : null;
}

/** @param {import("./keeper.js").Keeper} kit @param {string} attacker */
export function combat(kit, attacker) {
  const [sides, { outcomes }, opened] = [Object.keys(kit.game.sides), kit.state, kit.game.revision];
  const typed = Object.fromEntries(sides.map((side) => [side, ""]));
  /** An outcome that the players chose instead of the rules' own. @type {Outcome | null} */
  let ruling = null;
  /** The log line that recording this combat would add. @type {import("../../lib/events.js").Line | null} */
  let line = null;
  let latestRequest = 0;
  let recording = false;

  const nameOf = (/** @type {string} */ side) => say(kit.game.sides[side]);
  const total = (/** @type {string} */ side) => strengthsIn(typed[side])?.reduce((sum, one) => sum + one);
  const bothEntered = () => sides.every((side) => strengthsIn(typed[side]));
  const undecided = () =>
    bothEntered() && total(sides[0]) === total(sides[1]) && kit.state.rules.tie === "players" && !ruling;
  const event = () => ({
    type: "combat",
    attacker,
    ...Object.fromEntries(sides.map((side) => [side, strengthsIn(typed[side])])),
    ...(ruling && { loser: ruling.loser, losses: ruling.losses }),
  });

  async function preview() {
    latestRequest += 1;
    const request = latestRequest;
    line = null;
    kit.redraw();
    if (!bothEntered() || undecided()) return;
    const answer = await kit.preview(event());
    if (request !== latestRequest) return;
    line = answer?.lines[0];
    kit.redraw();
  }

  /** @param {string} side @param {string} text */
  function type(side, text) {
    typed[side] = text;
    ruling = null;
    preview();
  }

  /** @param {Outcome | null} outcome */
  function rule(outcome) {
    ruling = outcome;
    preview();
  }

  async function record() {
    if (recording || !bothEntered() || undecided()) return;
    recording = true;
    if (await kit.send(event())) kit.closeSheet();
    else recording = false;
  }

  /** Enter records the combat, or goes to the box that is still empty. @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const empty = sides.find((side) => !typed[side].trim());
    if (empty) document.getElementById(`strengths-${empty}`)?.focus();
    else record();
  }

  /** @param {string} side */
  function keypad(side) {
    const units = strengthsIn(typed[side]) ?? [];
    /** @param {string | number} label @param {number[]} strengths */
    const key = (label, strengths, attributes = {}) => {
      const put = () => {
        /** @type {HTMLInputElement} */ (document.getElementById(`strengths-${side}`)).value =
          strengths.join(" + ");
        type(side, strengths.join(" + "));
      };
      return button(label, put, { tabindex: -1, "data-repeatable": true, ...attributes });
    };
    const input = h("input", {
      id: `strengths-${side}`,
      "aria-label": t("strengths", { side: nameOf(side) }),
      "aria-invalid": typed[side].trim() !== "" && !units.length,
      placeholder: t("strengths.example"),
      autocomplete: "off",
      // Suppress a touch screen's keyboard, which would cover our keypad.
      inputmode: "none",
      autofocus: side === sides[0],
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => type(side, target.value),
      onkeydown,
    });
    const role = h("small", {}, t(side === attacker ? "attacker" : "defender"));
    const keys = DIGITS.map((digit) => key(digit, [...units, digit]));
    return h(
      "section.keypad",
      { "data-side": seat(kit.game, side), "data-camp": side },
      h("h3", {}, h("span", {}, nameOf(side), role), h("b", {}, total(side) ?? "–")),
      input,
      h(".keys", {}, keys, key("⌫", units.slice(0, -1), { "aria-label": t("erase") })),
    );
  }

  function verdict() {
    if (undecided()) {
      const decide = (/** @type {Outcome} */ outcome) => () => {
        rule(outcome);
        record();
      };
      const ways = outcomes.filter(({ losses }) => !losses).map((it) => button(say(it.words), decide(it)));
      return [h("p", {}, say(kit.state.words.settings.tie)), h(".buttons", {}, ways)];
    }
    if (line) return h("p.told", {}, say(line.words), tags(line.marks));
    const mistyped = sides.some((side) => typed[side].trim() && !strengthsIn(typed[side]));
    return h(
      "p.hint",
      {},
      mistyped ? t("strengths.bad") : [t("strengths.help"), " ", say(kit.state.words.rules.combat)],
    );
  }

  /** Warns if the other screen has just recorded a combat, which may be this one. */
  function recordedElsewhere() {
    const { last, revision } = kit.game;
    const isRecorded = !recording && revision !== opened && last?.event.type === "combat";
    return (
      isRecorded && h("p.elsewhere", { role: "alert" }, t("elsewhere", { line: say(last.lines[0].words) }))
    );
  }

  kit.openSheet(() => {
    const options = [
      { value: null, label: t("byTheRules") },
      ...outcomes.map((value) => ({ value, label: say(value.words) })),
    ];
    const body = [
      h(".keypads", { key: "keypads" }, sides.map(keypad)),
      recordedElsewhere(),
      h(".outcome", { role: "status", "data-side": seat(kit.game, line?.side) }, verdict()),
      h(
        ".recording",
        {},
        menu(t("outcome"), options, ruling, rule),
        button(t("record"), bothEntered() && !undecided() && record, { class: { primary: true } }),
      ),
    ];
    return { title: t("combat", { side: nameOf(attacker) }), body };
  });
}
