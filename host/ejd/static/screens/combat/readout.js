// The large words beside the panel: what the next press decides, or what the last one did.

import { strengthsOf, total } from "../../lib/contest.js";
import { byHand } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { named, t as shared } from "../../lib/i18n.js";
import { covers } from "../../lib/panel.js";
import { assumptions, matchup, odds, outcome, SIDES, winner } from "../../lib/verdict.js";
import { t } from "./strings.js";

/**
 * @typedef {import("../../lib/events.js").Chart} Chart
 * @typedef {import("../../lib/events.js").Roll} Roll
 * @typedef {import("../../lib/events.js").Side} Side
 * @typedef {import("../../lib/events.js").Verdict} Verdict
 * @typedef {(() => unknown) | false | null} Action
 */

/**
 * @param {string} kind
 * @param {{side?: unknown, roll?: {id: number, face: number} | null | false, over?: unknown, headline?: unknown,
 *   body?: unknown, buttons?: unknown}} parts
 */
export function readout(kind, { side, roll, over, headline, body, buttons }) {
  const lead = h(
    ".lead",
    {},
    roll && disc(roll),
    h(".words", {}, h("p.over", {}, over), h("h2", {}, headline)),
  );
  return h(
    "section.readout",
    { id: "readout", tabindex: -1, "data-kind": kind, "data-side": side },
    h(".said", {}, lead, h(".body", {}, body)),
    h(".buttons", {}, buttons),
  );
}

/** Its id makes each roll a new element, whose entrance tells two equal rolls apart.
 * @param {{id: number, face: number}} roll */
function disc({ id, face }) {
  return h(".face", { id: `roll-${id}`, role: "img", "aria-label": shared("lamp", { face }) }, face);
}

/** @param {string} key @param {() => unknown} onclick */
export function button(key, onclick, attributes = {}) {
  return h("button", { onclick, ...attributes }, t(key));
}

/** How this player makes a roll. */
export const prompt = () => t(byHand() ? "ready.hand" : "ready");

/** @param {Chart} chart */
export function beforeAnyRoll(chart) {
  return readout("idle", {
    headline: prompt(),
    body: h(
      "p",
      {},
      t(chart.units.length ? "ready.help" : chart.contests.length ? "ready.contest" : "ready.tables"),
    ),
  });
}

/** @param {Chart} chart @param {import("../charts/chart.js").Pairing} picked @param {() => unknown} clear */
export function halfPicked(chart, picked, clear) {
  if (picked.contest) {
    const lacks = (/** @type {Side} */ side) =>
      !strengthsOf(picked, side).length || total(strengthsOf(picked, side)) < 0;
    return readout("picking", {
      headline: t("second.strength", { force: named(chart[SIDES.find(lacks) ?? "left"]) }),
      body: h("p", {}, t("strength.help")),
      buttons: button("clear", clear),
    });
  }
  const pick = picked.left ?? picked.right;
  const row = chart.units.find(({ key }) => key === pick?.unit);
  return readout("picking", {
    over: row && [named(row), pick?.damaged && [" ", h("span.tag", {}, shared("yellow"))]],
    headline: t("second", { force: named(picked.left ? chart.right : chart.left) }),
    buttons: button("clear", clear),
  });
}

/** @param {Verdict[]} verdicts @param {() => unknown} clear */
export function waitingFor(verdicts, clear) {
  return readout("waiting", {
    over: t("next"),
    headline: matchup(verdicts[0]),
    body: odds(verdicts),
    buttons: [h("p.prompt", {}, prompt()), button("clear", clear)],
  });
}

/**
 * `half` says that only one side was picked for it. `next` is what has been tapped for the next press already.
 * @param {Chart} chart @param {Roll} roll
 * @param {{again: Action, amend: Action, takeBack: Action, half: boolean, next: Verdict | "half" | false}} actions
 */
export function rolled(chart, roll, { again, amend, takeBack, half, next }) {
  const { face, verdict } = roll;
  const coming =
    next && h("p.coming", {}, t("next"), t("colon"), next === "half" ? t("next.half") : matchup(next));
  const buttons = [
    again && button("again", again),
    amend && button(verdict ? "correct" : "attach", amend),
    takeBack && takeBackButton(face, takeBack),
  ];
  if (!verdict) {
    return readout("roll", {
      roll,
      over: half ? t("half") : roll.fetched && t("fetched"),
      headline: chart.units.length ? t("covered.title", { face }) : shared("lamp", { face }),
      body: [h("ul.covered", {}, coverage(chart, face)), coming],
      buttons,
    });
  }
  return readout("verdict", {
    roll,
    side: winner(verdict),
    over: matchup(verdict),
    headline: outcome(verdict),
    body: [assumptions(verdict), coming],
    buttons,
  });
}

/**
 * `verdict` is what saving would store, or null while the pairing is incomplete.
 * @param {Roll} roll @param {Verdict | null} verdict
 * @param {{save: () => unknown, detach: () => unknown, cancel: () => unknown, takeBack: Action}} actions
 */
export function amending(roll, verdict, { save, detach, cancel, takeBack }) {
  return readout("amending", {
    roll,
    over: verdict ? matchup(verdict) : t("amending", roll),
    headline: verdict ? outcome(verdict) : t("amending.help"),
    body: verdict && assumptions(verdict),
    buttons: [
      h("button.primary", { onclick: save, disabled: !verdict }, t("save")),
      roll.verdict && button("detach", detach),
      takeBack && takeBackButton(roll.face, takeBack),
      button("cancel", cancel),
    ],
  });
}

/** @param {number} face @param {() => unknown} onclick */
export function takeBackButton(face, onclick) {
  return h("button", { onclick, key: "take back" }, shared("hand.takeBack", { face }));
}

/** @param {Chart} chart @param {number} face */
function coverage(chart, face) {
  const label = (/** @type {import("../../lib/events.js").Unit} */ unit) => {
    const [white, yellow] = [unit.white, unit.yellow].map((length) => covers(unit.side, length, face));
    if (white && yellow) return named(unit);
    return (white || yellow) && t(white ? "only" : "onlyDamaged", { unit: named(unit) });
  };
  /** @param {string} name @param {string} text @param {Side} [side] */
  const line = (name, text, side) => h("li", { "data-side": side }, h("b", {}, name), " ", text);
  const force = (/** @type {Side} */ side) => {
    const units = chart.units.filter((unit) => unit.side === side);
    const unknown = units.some((unit) => unit.white === null || unit.yellow === null);
    const names = units.map(label).filter(Boolean).join(shared("list"));
    const text = names ? names + (unknown ? t("someUnknown") : "") : t(unknown ? "nobody" : "noBar");
    return line(named(chart[side]), text, side);
  };
  if (chart.units.length) return [force("left"), force("right")];
  const bonuses = (/** @type {import("../charts/chart.js").Contest} */ contest) =>
    SIDES.filter((side) => contest[`${side}_bonus`][face - 1]).map((side) =>
      line(named(contest), `${named(chart[side])} ${contest.cells[side][face - 1]}`, side),
    );
  const cell = (/** @type {import("../charts/chart.js").Table} */ table) =>
    !table.unknown && line(named(table), named(table, "cells")[face - 1]);
  return [chart.contests.map(bonuses), chart.tables.map(cell)];
}
