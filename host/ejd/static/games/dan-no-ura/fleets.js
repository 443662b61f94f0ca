// @ts-nocheck
// The fleets on the device's panel: a row for each named unit, and two for the ordinary ones.

import { latest } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { t as shared } from "../../lib/i18n.js";
import { covers, frame, lane, stripe } from "../../lib/panel.js";
import { button, choices } from "../../screens/games/parts.js";
import { FORCES, SEATS, colourOf, nameOf, rowOf, samePick } from "./fighting.js";
import { t } from "./strings.js";

const DEEDS = { move: "moved", arrows: "shot", melee: "fought" }; // of each phase

export function fleets(kit, fight) {
  const { game, state } = kit;
  const picks = fight.picks();
  const lit = latest.table.last?.face ?? null;
  const decided = !FORCES.some((side) => picks[side]) && fight.settled();
  const marksMoves = state.marking && state.phase === "move";

  function drawPiece({ group, damaged }) {
    const { side } = group;
    const pick = { unit: group.key, damaged };
    const condition = damaged ? "damaged" : "healthy";
    const count = group[condition];
    const ordinary = group.key === side;
    const usable = count > 0 && !game.result && (!marksMoves || side === state.side);
    const onclick =
      usable &&
      (() => (marksMoves ? kit.send({ type: "mark", ...pick, deed: "moved" }) : fight.tap(side, pick)));
    const chosen = samePick(picks[side], pick);
    const passed = !chosen && (count === 0 || Boolean(picks[side]));
    // A named unit's one row stands for it whatever the fight did to it.
    const fought =
      decided &&
      (ordinary ? samePick(decided.declared[side], pick) : decided.declared[side].unit === group.key);

    const row = { side: SEATS[side], white: null, yellow: null, ...rowOf(group) };
    const colour = colourOf(damaged);
    const marks = state.marking ? Object.entries(group.marks[condition]).filter(([, done]) => done > 0) : [];
    const deeds = marks.map(([deed, done]) => (ordinary ? `${t(deed)} ${done}` : t(deed)));
    const status = ordinary ? t(`count.${condition}`, { count }) : t(count ? condition : "eliminated");
    const bar = row[colour] === null ? shared("unknown") : row[colour];
    const tile = button(
      [
        h(
          "span.piece",
          { "data-colour": colour, class: { none: count === 0 }, "aria-hidden": true },
          ordinary ? count : count === 0 && "×",
        ),
        h(
          "span.who",
          { "aria-hidden": true },
          h("b", {}, ordinary && damaged ? t("damagedOnes") : nameOf(group)),
          h(
            "small",
            {},
            marks.map(([deed], index) =>
              h("span", { class: { earlier: deed !== DEEDS[state.phase] } }, deeds[index]),
            ),
          ),
        ),
        h("span.unseen", {}, [nameOf(group), status, t("barLength", { bar }), ...deeds].join(shared("list"))),
      ],
      onclick,
      {
        class: { name: true, chosen, passed, gone: count === 0 && !ordinary },
        "data-side": SEATS[side],
        "data-piece": ordinary ? `${side} ${condition}` : group.key,
        "aria-pressed": marksMoves ? null : chosen,
        "data-repeatable": marksMoves,
      },
    );
    const hit = fought && covers(row.side, row[colour], lit) && h("span.hit", { style: { "--face": lit } });
    const looks = { chosen: chosen || fought, passed: !fought && (passed || Boolean(decided)) };
    return [
      tile,
      lane(
        row.side,
        h(".bar", { class: looks, "aria-hidden": true, onclick: onclick || null }, stripe(row, colour), hit),
      ),
    ];
  }

  function force(side) {
    const { afloat, size } = state.forces[side];
    const label = t("afloat", { side: t(side), afloat, size });
    const looks = {
      "data-side": SEATS[side],
      class: { acting: side === state.side },
      role: "img",
      "aria-label": label,
    };
    return h(".force", looks, h("b", {}, t(side)), h("small", {}, `${afloat}/${size}`));
  }

  const [left, right] = FORCES.map((side) =>
    state.groups.filter((group) => group.side === side).flatMap(piecesOf),
  );
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, index) =>
    h(".row", {}, [left[index], right[index]].filter(Boolean).map(drawPiece)),
  );
  const options = Object.keys(DEEDS).map((phase) => ({
    value: phase,
    label: t(phase),
    side: SEATS[state.side],
  }));
  const phases = choices(
    t("phases", { side: t(state.side) }),
    options,
    state.phase,
    (phase) => game.result || fight.goTo(phase),
  );
  const panel = frame(null, null, rows, lit, decided ? lit : null);
  panel.prepend(h(".head", {}, force("heike"), phases, force("genji")));
  return panel;
}

function piecesOf(group) {
  return group.key === group.side
    ? [false, true].map((damaged) => ({ group, damaged }))
    : { group, damaged: group.damaged > 0 };
}
