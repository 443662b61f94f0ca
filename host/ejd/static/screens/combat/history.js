// The logbook's newest rolls. Tapping one attaches or corrects its pairing.

import { get, latest } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { language } from "../../lib/i18n.js";
import { matchup, outcome, winner } from "../../lib/verdict.js";
import { t } from "./strings.js";

/** @typedef {import("../../lib/events.js").Roll} Roll */

/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/** Returns the function that draws the list. @param {() => void} redraw */
export function rollList(redraw) {
  /** Once "Earlier rolls" is tapped, the list reaches back to this roll, and is fetched again at each change. */
  let oldest = 0;
  /** @type {{rolls: Roll[], more: boolean} | null} */
  let extended = null;
  let fetchedAt = "";
  setTimeout(() => clock(new Date())); // so that the first roll need not wait for a formatter

  async function refetch() {
    const moment = `${latest.table.revision} ${latest.table.last?.id} ${latest.chart.id} ${oldest}`;
    if (!oldest || moment === fetchedAt) return;
    fetchedAt = moment;
    const answer = await get(`/api/rolls?through=${oldest}`);
    if (!answer || moment !== fetchedAt) return;
    extended = answer;
    redraw();
  }

  /** @param {Roll[]} rolls */
  async function extend(rolls) {
    const page = await get(`/api/rolls?before=${rolls.at(-1)?.id}`);
    oldest = page?.rolls.at(-1)?.id ?? oldest;
    refetch();
  }

  /** @param {number | undefined} selected @param {(roll: Roll) => void} onRoll */
  return (selected, onRoll) => {
    refetch();
    /** @type {{rolls: Roll[], more: boolean}} */
    const { rolls, more } = extended ?? latest.table;
    const item = (/** @type {Roll} */ roll) => {
      const marks = {
        "data-side": roll.verdict && winner(roll.verdict),
        "aria-current": roll.id === selected,
      };
      const tap = !roll.view && { onclick: () => onRoll(roll) };
      return h(
        "li",
        { key: roll.id },
        h(tap ? "button.line" : ".line", { ...marks, ...tap }, describe(roll)),
      );
    };
    return h(
      "section.history",
      { id: "history", "aria-label": t("history") },
      h("h2", {}, t("history")),
      h(
        ".scroll",
        {},
        rolls.length ? h("ol", {}, rolls.map(item)) : h("p", {}, t("history.empty")),
        more && h("button.quiet", { onclick: () => extend(rolls) }, t("older")),
        rolls.some(isAssumed) && h("p.footnote", {}, "* ", t("assumed.footnote")),
      ),
    );
  };
}

/** @param {Roll} roll */
const isAssumed = (roll) => roll.verdict?.assumed?.length > 0;

/** @param {Roll} roll */
function describe(roll) {
  const { face, verdict, earlier, side, time, kind } = roll;
  const replaced = earlier.filter((old) => old !== null);
  const tags = [
    ["virtual", "hand"].includes(kind) && kind,
    earlier.length > 0 && (replaced.length ? "corrected" : "attached"),
  ];
  const whose = kind === "hand" ? side !== "either" && t(`hand.${side}`) : t(`side.${side}`);
  return [
    h("span.face", {}, face),
    h(
      "span.what",
      {},
      h(
        "b",
        { class: { none: !verdict } },
        verdict ? outcome(verdict) : t("unpaired"),
        isAssumed(roll) && " *",
      ),
      h("small", {}, [verdict && matchup(verdict), whose].filter(Boolean).join(" · ")),
      replaced.map((old) => h("small.was", {}, t("was", { before: `${matchup(old)}: ${outcome(old)}` }))),
    ),
    h(
      "span.when",
      {},
      time ? clock(new Date(time)) : t("fetched"),
      tags.map((tag) => tag && h("span.tag", {}, t(tag))),
    ),
  ];
}

/** @param {Date} moment */
function clock(moment) {
  const today = moment.toDateString() === new Date().toDateString();
  // Making a formatter costs more than drawing the whole list.
  formats[`${language} ${today}`] ??= new Intl.DateTimeFormat(language, {
    hour: "numeric",
    minute: "2-digit",
    ...(today ? {} : { month: "short", day: "numeric" }),
  });
  return formats[`${language} ${today}`].format(moment);
}
