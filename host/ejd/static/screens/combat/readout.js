// The large words beside the panel: what the next press decides, or what the last one did.

import { latest } from "../../lib/api.js";
import { strengthsOf, total } from "../../lib/contest.js";
import { byHand } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { named, t as shared } from "../../lib/i18n.js";
import { covers } from "../../lib/panel.js";
import { assumptions, matchup, odds, outcome, SIDES, winner } from "../../lib/verdict.js";
import { editAddress } from "../charts/address.js";
import { withCopy } from "./copy.js";
import { t } from "./strings.js";

/**
 * @typedef {import("../../lib/events.js").Chart} Chart
 * @typedef {import("../../lib/events.js").Roll} Roll
 * @typedef {import("../../lib/events.js").Side} Side
 * @typedef {import("../../lib/events.js").Verdict} Verdict
 * @typedef {(() => unknown) | false | null} Action
 */

const ONE_LONG_LINE = 28;

/** In Latin letters. A Japanese character is as wide as two. @param {string} text */
const width = (text) => text.replace(/[\u3000-\uffff]/g, "xx").length;

/**
 * @param {string} kind
 * @param {{side?: unknown, roll?: {id: number, face: number} | null | false, over?: unknown, headline?: unknown,
 *   body?: unknown, buttons?: unknown, verdict?: Verdict}} parts
 */
export function readout(kind, { side, roll, over, headline, body, buttons, verdict }) {
  const lead = h(
    ".lead",
    {},
    roll && (verdict ? withCopy(disc(roll), verdict) : disc(roll)),
    h(".words", {}, h("p.over", {}, over), h("h2", {}, headline)),
  );
  const wordy = typeof headline === "string" && width(headline) > ONE_LONG_LINE;
  return h(
    "section.readout",
    { id: "readout", tabindex: -1, "data-kind": kind, "data-side": side, class: { wordy } },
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

/** What the player does next to get a roll. */
export function prompt() {
  if (latest.table.awaited) return t(byHand() ? "awaited.hand" : "awaited");
  if (byHand()) return t("ready.hand");
  return t(latest.device?.state === "connected" ? "ready" : "ready.unplugged");
}

/** @param {Chart} chart */
const lacksBars = (chart) => chart.units.some((unit) => unit.white === null || unit.yellow === null);

/** @param {Chart} chart */
export const isIncomplete = (chart) =>
  lacksBars(chart) || chart.contests.some((/** @type {{unknown: boolean}} */ contest) => contest.unknown);

/** A phone has no room for the invitation beside the panel, so it has this link. */
function copyLink() {
  const { chart } = latest;
  return (
    isIncomplete(chart) && h("a.button.primary.copy", { href: editAddress(chart.id) }, t("invite.start"))
  );
}

/** @param {Chart} chart */
export function beforeAnyRoll(chart) {
  return readout("idle", {
    headline: prompt(),
    body: h(
      "p",
      {},
      t(chart.units.length ? "ready.help" : chart.contests.length ? "ready.contest" : "ready.tables"),
    ),
    buttons: copyLink(),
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
      buttons: [button("clear", clear), copyLink()],
    });
  }
  const pick = picked.left ?? picked.right;
  const row = chart.units.find(({ key }) => key === pick?.unit);
  return readout("picking", {
    over: row && [named(row), pick?.damaged && [" ", h("span.tag", {}, shared("yellow"))]],
    headline: t("second", { force: named(picked.left ? chart.right : chart.left) }),
    buttons: [button("clear", clear), copyLink()],
  });
}

/** @param {Verdict[]} verdicts @param {() => unknown} clear */
export function waitingFor(verdicts, clear) {
  return readout("waiting", {
    over: t("next"),
    headline: matchup(verdicts[0]),
    body: odds(verdicts),
    buttons: [h("p.prompt", {}, prompt()), button("clear", clear), !latest.table.awaited && copyLink()],
  });
}

/**
 * `half` says that only one side was picked for it. `next` is what is selected for the next press.
 * @param {Chart} chart @param {Roll} roll
 * @param {{clear: Action, amend: Action, takeBack: Action, half: boolean, next: Verdict | "half" | false}} actions
 */
export function rolled(chart, roll, { clear, amend, takeBack, half, next }) {
  const { face, verdict } = roll;
  const isARepeat = verdict && next && next !== "half" && matchup(next) === matchup(verdict);
  const coming =
    next &&
    !isARepeat &&
    h("p.coming", {}, t("next"), t("colon"), next === "half" ? t("next.half") : matchup(next));
  const buttons = [
    clear && button("clear", clear, { key: "clear" }),
    amend && button(verdict ? "correct" : "attach", amend, { class: { correct: true } }),
    takeBack && takeBackButton(face, takeBack),
    copyLink(),
  ];
  if (!verdict) {
    const listsBars = chart.units.length > 0 && !lacksBars(chart);
    return readout("roll", {
      roll,
      over: half ? t("half") : roll.fetched && t("fetched"),
      headline: listsBars ? t("covered.title", { face }) : shared("lamp", { face }),
      body: [
        lacksBars(chart) ? h("p", {}, t("readYourPanel")) : h("ul.covered", {}, coverage(chart, face)),
        coming,
      ],
      buttons,
    });
  }
  return readout("verdict", {
    roll,
    verdict,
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
export function correcting(roll, verdict, { save, detach, cancel, takeBack }) {
  return readout("amending", {
    over: [h("b.banner", {}, t("amending", roll)), verdict && matchup(verdict)],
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
    const names = units.map(label).filter(Boolean).join(shared("list"));
    return line(named(chart[side]), names || t("noBar"), side);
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
