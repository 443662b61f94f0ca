// The panel and the words beside it: taps ask a question, a press answers it, and a past roll can be corrected.

import { ask, latest, on, post, toast } from "../api.js";
import { announce, h } from "../dom.js";
import { named } from "../i18n.js";
import { panel } from "../panel.js";
import { SIDES } from "../verdict.js";
import { amending, beforeAnyRoll, halfPicked, rolled, waitingFor } from "./readout.js";
import { t } from "./strings.js";

/** @typedef {import("../news.js").Pairing} Pairing @typedef {import("../news.js").Roll} Roll */

/** @type {Pairing} */
const NOTHING = { left: null, right: null, arrows: null, table: null };

/** `redraw` is called when this screen's own state changes. @param {() => void} redraw */
export function playing(redraw) {
  /** While a past roll is being paired.
   * @type {{roll: Roll, chart: string, pairing: Pairing, verdict: import("../news.js").Verdict | null} | null} */
  let draft = null;
  let spoken = "";

  /** @param {Roll} roll @param {Pairing} [pairing] */
  async function amend(roll, pairing = roll.pairing ?? NOTHING) {
    const mine = { roll, chart: latest.chart.id, pairing, verdict: null };
    draft = mine;
    redraw();
    mine.verdict = (await ask("/api/judge", { pairing, face: roll.face }))?.verdict ?? null;
    redraw();
  }

  function closeDraft() {
    draft = null;
    redraw();
  }

  /** @param {Partial<Pairing>} changes */
  function pick(changes) {
    if (draft) amend(draft.roll, { ...draft.pairing, ...changes });
    else ask("/api/pairing", changes); // A second tap changes nothing, so it need not be held back.
  }

  /** @param {import("../news.js").Unit} unit @param {boolean} damaged */
  function onBar(unit, damaged) {
    if (unit[damaged ? "yellow" : "white"] === null)
      location.hash = `#table/edit/${encodeURIComponent(unit.key)}`;
    else pick({ [unit.side]: { unit: unit.key, damaged }, table: null });
  }

  /** @param {string | null} arrows */
  function attackKinds(arrows) {
    const kind = (/** @type {import("../news.js").Side | null} */ side) =>
      h(
        "button",
        {
          "aria-pressed": arrows === side,
          "aria-label": side && t("shoots", { force: named(latest.chart[side]) }),
          onclick: () => pick({ arrows: side, table: null }),
        },
        side === "right" && "← ",
        t(side ? "arrows" : "melee"),
        side === "left" && " →",
      );
    return h(".kinds", { role: "group", "aria-label": t("kind") }, kind("left"), kind(null), kind("right"));
  }

  /** Whether the words are about the next press. What was tapped as the last one ran waits behind its verdict. */
  function asking() {
    const { waiting, pairing, early } = latest.table;
    return !early && (Boolean(waiting) || SIDES.some((side) => pairing[side]));
  }

  function board() {
    const { chart, table } = latest;
    const picked =
      draft?.pairing ??
      (asking() ? (table.waiting ? table.waiting.pairing : table.pairing) : table.last?.pairing);
    return panel({
      chart,
      face: draft?.roll.face ?? table.last?.face ?? null,
      stale: asking() && !draft,
      picked: picked ?? NOTHING,
      settled: !draft && !asking(),
      onBar,
      onTable: (/** @type {{key: string}} */ { key }) => pick({ ...NOTHING, table: key }),
      heading:
        chart.units.length > 0 &&
        attackKinds((draft?.pairing ?? table.waiting?.pairing ?? table.pairing).arrows),
    });
  }

  function words() {
    const { chart, table } = latest;
    const { pairing, waiting, last, previous, half, early } = table;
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
      return amending(roll, draft.verdict, { ...actions, takeBack: takeBack(roll) });
    }
    if (asking()) return waiting ? waitingFor(waiting.verdicts, clear) : halfPicked(chart, pairing, clear);
    if (!last) return beforeAnyRoll(chart);
    return rolled(chart, last, {
      again: previous && !early && (() => pick({ ...NOTHING, ...previous })),
      amend: !last.view && (() => amend(last, last.pairing ?? half ?? NOTHING)),
      takeBack: takeBack(last),
      half: Boolean(half),
      next: early && (waiting?.verdicts[0] ?? (SIDES.some((side) => pairing[side]) && "half")),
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

  const close = on("chart", ({ id }) => {
    if (draft && draft.chart === id) amend(draft.roll, draft.pairing);
    else if (draft) {
      toast(t("amending.dropped"), { calm: true });
      closeDraft();
    }
  });
  return { board, words, speak, amend, close, selected: () => draft?.roll.id };
}
