// @ts-nocheck
// A fight: two taps declare it, and the next press decides it.

import { latest, post, toast } from "../../lib/api.js";
import { announce, h } from "../../lib/dom.js";
import { acrossLanguages } from "../../lib/i18n.js";
import { prompt, readout } from "../../screens/combat/readout.js";
import { matchup, oddsList, outcome, winner } from "../../lib/verdict.js";
import { button, say } from "../../screens/games/parts.js";
import { t } from "./strings.js";

export const FORCES = ["heike", "genji"];
export const SEATS = { heike: "left", genji: "right" };

export const samePick = (a, b) => Boolean(a && b) && a.unit === b.unit && a.damaged === b.damaged;
export const rowOf = (group) => latest.game.chart.units.find((unit) => unit.key === group.row);
export const colourOf = (damaged) => (damaged ? "yellow" : "white");

/** The chart has a leader's name from the moment it is typed in; the game learns it with its next event. */
export function nameOf(group) {
  const row = group.key !== "antoku" && rowOf(group);
  return say(row ? [row.name, row.name_ja ?? row.name] : group.name);
}

export function fighting(kit) {
  const picked = acrossLanguages("picked units");
  let tapped = picked.kept; // picks that the server has not taken yet: {heike, genji}, each {unit, damaged} or null
  let sent = null;
  let spareSince = kit.game.revision;
  let lastRoll = latest.table.last?.id;
  let pressedOn; // the picks when the running light was started

  const groupOf = (pick) => kit.state.groups.find((group) => group.key === pick.unit);
  const present = (pick) => Boolean(pick) && groupOf(pick)?.[pick.damaged ? "damaged" : "healthy"] > 0;
  const picks = () => tapped ?? kit.game.declared ?? {};
  const complete = (both) => FORCES.every((side) => present(both[side]));
  const lacksBar = (pick) => (rowOf(groupOf(pick))?.[colourOf(pick.damaged)] ?? null) === null;
  const label = (pick) =>
    pick.damaged ? t("hurt", { name: nameOf(groupOf(pick)) }) : nameOf(groupOf(pick));
  const ready = (both) =>
    complete(both) && kit.state.phase !== "move" && !FORCES.some((side) => lacksBar(both[side]));

  async function declare() {
    const declared = (sent = tapped);
    if ((await kit.declare(declared)) || tapped !== declared) return;
    tapped = null;
    kit.redraw();
  }

  function choose(both) {
    tapped = both;
    if (ready(both)) declare();
    else kit.declare(null);
    kit.redraw();
    if (complete(both) && !ready(both)) announce(document.querySelector("#readout h2").textContent);
  }

  function tap(side, pick) {
    choose({ ...picks(), [side]: samePick(picks()[side], pick) ? null : pick });
  }

  /** The units stay picked, for players who tapped them before they changed the phase. */
  function goTo(phase) {
    tapped = sent = phase === "move" ? null : picks();
    kit.send({ type: "phase", turn: kit.state.turn, side: kit.state.side, phase });
  }

  /** Half a fight that a press has passed by must not slip into the next. */
  function dropHalfAtPress() {
    const { last, rolling } = latest.table;
    if (rolling && pressedOn === undefined) pressedOn = tapped;
    const landed = last?.id !== lastRoll && !last?.fetched;
    if (landed && tapped && !complete(tapped) && [undefined, tapped].includes(pressedOn)) tapped = null;
    if (landed || !rolling) pressedOn = undefined;
    lastRoll = last?.id;
  }

  function changed(before) {
    const { game, state } = kit;
    const moved = game.revision !== before.revision;
    if (game.spare?.id !== before.spare?.id) spareSince = game.revision;
    if (game.declared && JSON.stringify(game.declared) !== JSON.stringify(before.declared)) {
      announce(`${FORCES.map((side) => label(game.declared[side])).join(t("versus"))}. ${prompt()}`);
    }
    dropHalfAtPress();
    if (!tapped) return;
    const taken = game.declared && FORCES.every((side) => samePick(tapped[side], game.declared[side]));
    const played = game.play !== before.play;
    const overtaken = played && (game.last?.event.type !== "phase" || state.side !== before.state.side);
    const any = FORCES.some((side) => tapped[side]);
    if (overtaken && any) toast(t("overtaken"), { calm: true });
    if (overtaken || (taken && game !== before) || !any) tapped = null;
    else if (ready(tapped) && (moved || sent !== tapped)) declare();
  }

  function askForBar(pick) {
    const { chart } = kit.game;
    const group = groupOf(pick);
    const colour = colourOf(pick.damaged);
    const enter = (length) => () =>
      post("/api/chart/enter", { chart: chart.id, place: ["units", group.row, colour], value: length });
    const [shortest, longest] = chart.bar_range;
    const lengths = Array.from({ length: longest - shortest + 1 }, (_, index) => shortest + index);
    return readout("asking", {
      side: SEATS[group.side],
      over: t("bar.once"),
      headline: t(`bar.${colour}`, { name: nameOf(group) }),
      buttons: [
        h(
          ".lengths",
          { role: "group", "aria-label": t("bar.columns") },
          lengths.map((length) => button(length, enter(length))),
        ),
        clear(),
      ],
    });
  }

  const clear = () => button(t("clear"), () => choose({}));

  function waiting(verdicts) {
    const { spare } = kit.game;
    return readout("waiting", {
      over: t(`phase.${kit.state.phase}`, { side: t(kit.state.side) }),
      headline: matchup(verdicts[0]),
      body: oddsList(verdicts),
      buttons: [
        h("p.prompt", {}, prompt()),
        spare && button(t("useSpare", spare), kit.useSpareRoll),
        clear(),
      ],
    });
  }

  function picking(both) {
    const chosen = FORCES.filter((side) => present(both[side]));
    const over = chosen.map((side) => label(both[side])).join(t("versus"));
    if (chosen.length === 1) {
      return readout("picking", {
        over,
        headline: t("second", { side: t(FORCES.find((side) => side !== chosen[0])) }),
        buttons: clear(),
      });
    }
    if (kit.state.phase === "move") {
      const kinds = ["arrows", "melee"].map((phase) =>
        button(t(phase), () => goTo(phase), { class: { primary: true } }),
      );
      return readout("picking", { over, headline: t("which"), buttons: [kinds, clear()] });
    }
    const unknown = FORCES.map((side) => both[side]).find(lacksBar);
    return unknown ? askForBar(unknown) : readout("picking", { headline: over, buttons: clear() });
  }

  /** The last step, if it was a fight and its lamp is still lit. */
  function settled() {
    const { last } = kit.game;
    return last?.roll && last.roll === latest.table.last?.id ? last.event : null;
  }

  function decided({ declared, verdict }) {
    return readout("verdict", {
      roll: { id: kit.game.last.roll, face: verdict.face },
      verdict,
      side: winner(verdict),
      over: matchup(verdict),
      headline: outcome(verdict),
      buttons: complete(declared) && button(t("again"), () => choose(declared)),
    });
  }

  /** Null in the movement phase, unless a fight is being picked. */
  function words() {
    const { game, state } = kit;
    const question = latest.table.waiting;
    if (!tapped && game.declared && question?.view === "games") return waiting(question.verdicts);
    if (FORCES.some((side) => present(picks()[side]))) return picking(picks());
    if (state.phase === "move") return null;
    if (settled()) return decided(settled());
    const stray = spareSince === game.revision && game.spare;
    return readout("briefing", {
      side: SEATS[state.side],
      roll: stray,
      headline: stray ? t("stray") : t(`phase.${state.phase}`, { side: t(state.side) }),
      body: h("p", {}, t(stray ? "stray.help" : `how.${state.phase}`)),
    });
  }

  return { picks, tap, goTo, changed, settled, readout: words, close: () => picked.keep(tapped) };
}
