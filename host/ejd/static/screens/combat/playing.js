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
    if (draft) amend(draft.roll, { ...draft.pairing, ...changes });
    else ask("/api/pairing", changes);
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

  /** @param {import("../charts/chart.js").Contest} contest @param {Partial<Pairing>} [changes] */
  function pickContest(contest, changes) {
    // A fight whose light is running is closed, so this tap begins the next.
    const startsAfresh = draft ? !draft.pairing.contest : latest.table.pressed;
    if (contest.unknown) askOwner(contest.key);
    else pick({ ...(startsAfresh ? NOTHING : NO_BARS), contest: contest.key, ...changes });
  }

  /** Counts a piece. With its `index` among those counted, takes it out again.
   * @param {import("../../lib/events.js").Side} side @param {number} strength @param {number} [index] */
  function countPiece(side, strength, index) {
    /** @type {import("../charts/chart.js").Chart} */
    const { contests } = latest.chart;
    const pairing = draft?.pairing ?? latest.table.pairing;
    const contest = contests.find(({ key }) => key === pairing.contest) ?? contests[0];
    const remove = index !== undefined;
    if (draft || contest.unknown) {
      const before = strengthsOf(pairing, side);
      const after = remove ? before.filter((_, at) => at !== index) : [...before, strength];
      pickContest(contest, { [`${side}_strengths`]: after });
    } else ask("/api/pairing/count", { contest: contest.key, side, strength, remove });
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
      keys: chart.contests.length > 0 && strengthKeys(chart, picked, countPiece),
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
    stopCharts();
  };
  return { board, words, speak, amend, close, selected: () => draft?.roll.id };
}
