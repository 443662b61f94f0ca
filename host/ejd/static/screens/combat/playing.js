// The panel and the words beside it: taps ask a question, a press answers it, and a past roll can be corrected.

import { ask, latest, on, post, toast } from "../../lib/api.js";
import { contestRow, strengthKeys, strengthsOf } from "../../lib/contest.js";
import { announce, h } from "../../lib/dom.js";
import { acrossLanguages, named } from "../../lib/i18n.js";
import { panel } from "../../lib/panel.js";
import { present } from "../../lib/presence.js";
import { editAddress } from "../charts/address.js";
import { beforeAnyRoll, correcting, halfPicked, rolled, waitingFor } from "./readout.js";
import { t } from "./strings.js";

/** @typedef {import("../charts/chart.js").Pairing} Pairing @typedef {import("../../lib/events.js").Roll} Roll */

const NO_BARS = { left: null, right: null, arrows: null, table: null };
/** @type {Pairing} */
const NOTHING = { ...NO_BARS, contest: null, left_strengths: [], right_strengths: [] };

/** @param {Pairing} pairing */
const isBegun = (pairing) =>
  Boolean(pairing.left || pairing.right || pairing.left_strengths?.length || pairing.right_strengths?.length);
const NEWS_LAG_MS = 500; // the most by which news trails its request's answer

/** A tap on what the chart does not know yet asks for it. @param {string} key */
function askOwner(key) {
  location.hash = editAddress(latest.chart.id, key);
}

/** `redraw` is called when this screen's own state changes. @param {() => void} redraw */
export function playing(redraw) {
  const correction = acrossLanguages("correction");
  /** While a past roll is being corrected. `newest` is the last roll when that began.
   * @type {{roll: Roll, newest: number, chart: string, pairing: Pairing,
   *   verdict: import("../../lib/events.js").Verdict | null} | null} */
  let draft = correction.kept;
  /** What was tapped in a correction that a press ended. It was probably meant for that press's roll.
   * @type {{pairing: Pairing, after: number} | null} */
  let interrupted = null;
  /** A correction covers the selected fight, so a press must not be judged on it. */
  let stopShowing = draft ? null : present("combat");
  /** Strengths that were sent, and may not be in the news yet. The next tap adds to them.
   * @type {Partial<Pairing> | null} */
  let ahead = null;
  let spoken = "";

  /** @param {Roll} roll @param {Pairing} [pairing] */
  async function amend(roll, pairing = roll.pairing ?? NOTHING) {
    if (latest.table.rolling) return;
    const mine = { roll, newest: latest.table.last?.id, chart: latest.chart.id, pairing, verdict: null };
    draft = mine;
    stopShowing?.();
    stopShowing = null;
    redraw();
    mine.verdict = (await ask("/api/judge", { pairing, face: roll.face }))?.verdict ?? null;
    redraw();
  }

  function closeDraft() {
    draft = null;
    stopShowing ??= present("combat");
    redraw();
  }

  /** The lamp and the verdict must be the new roll's. */
  function endCorrectionAtPress() {
    const { rolling, last } = latest.table;
    if (!draft || !(rolling || last?.id > draft.newest)) return;
    interrupted = { pairing: draft.pairing, after: draft.newest };
    toast(t("amending.ended"), { calm: true });
    closeDraft();
  }

  /** The taps with which a correction of the last roll begins. @param {Roll} roll @returns {Pairing} */
  function likelyPairing(roll) {
    const { half, rolls } = latest.table;
    if (!roll.verdict && interrupted && rolls[1]?.id === interrupted.after) return interrupted.pairing;
    return roll.pairing ?? half ?? NOTHING;
  }

  /** @param {Partial<Pairing>} changes */
  function pick(changes) {
    ahead = null;
    if (draft) amend(draft.roll, { ...draft.pairing, ...changes });
    else ask("/api/pairing", changes); // A second tap changes nothing, so it need not be held back.
  }

  /** @param {import("../../lib/events.js").Unit} unit @param {boolean} damaged */
  function onBar(unit, damaged) {
    if (unit[damaged ? "yellow" : "white"] === null) askOwner(unit.key);
    else pick({ [unit.side]: { unit: unit.key, damaged }, table: null, contest: null });
  }

  /** @param {import("../charts/chart.js").Table} table */
  function onTable({ key, unknown }) {
    if (unknown) askOwner(key);
    else pick({ ...NOTHING, table: key });
  }

  /** What a tap on a contest builds on. A fight whose light is running is closed: the tap begins the next.
   * @returns {Pairing} */
  function open() {
    const { pairing, pressed } = latest.table;
    return draft?.pairing ?? { ...(pressed ? NOTHING : pairing), ...ahead };
  }

  /** @param {import("../charts/chart.js").Contest} contest @param {Partial<Pairing>} [changes] */
  function pickContest(contest, changes) {
    // The other side is left alone, since the other screen may be tapping it now.
    const base = (draft ? !draft.pairing.contest : latest.table.pressed && !ahead) ? NOTHING : NO_BARS;
    const all = { ...base, contest: contest.key, ...changes };
    if (contest.unknown) askOwner(contest.key);
    else if (draft) pick(all);
    else sendStrengths(all);
  }

  /** They add up, so a double tap is held back. @param {Partial<Pairing>} changes */
  async function sendStrengths(changes) {
    const mine = { ...ahead, ...changes };
    ahead = mine;
    if (await post("/api/pairing", changes)) await new Promise((done) => setTimeout(done, NEWS_LAG_MS));
    if (ahead === mine) ahead = null;
  }

  /** @param {import("../../lib/events.js").Side} side @param {number} strength */
  function onStrength(side, strength) {
    /** @type {import("../charts/chart.js").Chart} */
    const { contests } = latest.chart;
    const contest = contests.find(({ key }) => key === open().contest) ?? contests[0];
    pickContest(contest, { [`${side}_strengths`]: [...strengthsOf(open(), side), strength] });
  }

  /** @param {string | null} arrows */
  function attackKinds(arrows) {
    const kind = (/** @type {import("../../lib/events.js").Side | null} */ side) =>
      h(
        "button",
        {
          "aria-pressed": arrows === side,
          "aria-label": side && t("shoots", { force: named(latest.chart[side]) }),
          onclick: () => pick({ arrows: side, table: null, contest: null }),
        },
        side === "right" && "← ",
        t(side ? "arrows" : "melee"),
        side === "left" && " →",
      );
    return h(".kinds", { role: "group", "aria-label": t("kind") }, kind("left"), kind(null), kind("right"));
  }

  /** Whether the words are about the next press. A roll's verdict stays until the next tap. */
  function asking() {
    const { waiting, pairing, fresh, awaited, last } = latest.table;
    const isSelected = Boolean(waiting) || isBegun(pairing) || (fresh && Boolean(pairing.contest));
    return isSelected && (fresh || awaited || !last);
  }

  function board() {
    const { chart, table } = latest;
    const picked = draft?.pairing ?? (table.waiting?.view ? table.waiting.pairing : table.pairing) ?? NOTHING;
    const face = table.last?.face ?? null;
    const column = draft?.roll.face ?? (asking() ? null : face);
    const drawContest = (/** @type {import("../charts/chart.js").Contest} */ contest) =>
      contestRow(chart, contest, {
        picked,
        face: column,
        onChoose: () => pickContest(contest),
        onClear: (side) => pickContest(contest, { [`${side}_strengths`]: [] }),
      });
    const drawn = panel({
      chart,
      face,
      column,
      picked,
      onBar,
      onTable,
      keys: chart.contests.length > 0 && strengthKeys(chart, onStrength),
      contests: chart.contests.map(drawContest),
      heading: chart.units.length > 0 && attackKinds(picked.arrows),
    });
    drawn.classList.toggle("correcting", Boolean(draft));
    return drawn;
  }

  function words() {
    const { chart, table } = latest;
    const { pairing, waiting, last, half } = table;
    const clear = () => pick(NOTHING);
    const takeBack = (/** @type {Roll} */ roll) =>
      roll.kind === "hand" &&
      !roll.view &&
      (async () => (await post(`/api/rolls/${roll.id}/take-back`)) && closeDraft());
    if (draft) {
      const { roll } = draft;
      const save = async (/** @type {Pairing} */ chosen) =>
        (await post(`/api/rolls/${roll.id}/pairing`, { pairing: chosen })) && closeDraft();
      const chosen = draft.pairing;
      const actions = { save: () => save(chosen), detach: () => save(NOTHING), cancel: closeDraft };
      return correcting(roll, draft.verdict, { ...actions, takeBack: takeBack(roll) });
    }
    if (asking()) return waiting ? waitingFor(waiting.verdicts, clear) : halfPicked(chart, pairing, clear);
    if (!last) return beforeAnyRoll(chart);
    return rolled(chart, last, {
      amend: !last.view && (() => amend(last, likelyPairing(last))),
      clear: !waiting?.view && (Boolean(waiting) || isBegun(pairing)) && clear,
      takeBack: takeBack(last),
      half: Boolean(half),
      next: waiting?.verdicts[0] ?? (!half && isBegun(pairing) && "half"),
    });
  }

  /** After each drawing: tells a screen reader of a new question. @param {Element | null} readout */
  function speak(readout) {
    const isQuestion = readout?.matches("[data-kind=picking], [data-kind=waiting], [data-kind=amending]");
    const parts = isQuestion ? readout?.querySelectorAll("h2, .odds li > :not(.pips), .assumption") : [];
    const text = [...(parts ?? [])].map((part) => part.textContent).join(". ");
    if (text && text !== spoken) announce(text);
    spoken = text;
  }

  const stopRolls = on(["roll", "table"], ({ id, pressed }) => {
    if (id || pressed) ahead = null; // a press has closed that fight
  });
  const stopCharts = on("chart", ({ id }) => {
    if (draft && draft.chart === id) amend(draft.roll, draft.pairing);
    else if (draft) {
      toast(t("amending.dropped"), { calm: true });
      closeDraft();
    }
  });
  const stopPresses = on("table", endCorrectionAtPress);
  const close = () => {
    correction.keep(draft);
    stopShowing?.();
    stopPresses();
    stopRolls();
    stopCharts();
  };
  return { board, words, speak, amend, close, selected: () => draft?.roll.id };
}
