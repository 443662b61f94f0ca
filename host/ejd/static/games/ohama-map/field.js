// The map in play: forces, this turn's marches, the boxes that may be tapped, and the last battle.

import { isDoubleTapOn } from "../../lib/debounce.js";
import { h, render, svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { createBoard, mount } from "../../screens/games/board.js";
import { seat } from "../../screens/games/parts.js";
import { boundsOf, boxOf, place, scenery } from "./land.js";
import { counter, forceLabel, stack } from "./pieces.js";
import { t } from "./strings.js";

const CLEAR_OF_A_BOX = 58;

/** @param {import("./war.js").Screen} screen @param {(box: string) => void} onTap */
export function createField(screen, onTap) {
  const board = createBoard({ label: t("map"), closest: 1.4, onTap: (_, target) => tap(boxOf(target)) });

  /** @param {string | null} box */
  function tap(box) {
    if (box && !isDoubleTapOn(box)) onTap(box);
  }

  /** @param {string[]} move */
  function arrow([side, from, to]) {
    const [[x, y], [endX, endY]] = [from, to].map((box) => screen.war.scenario.boxes[box].at);
    const tip = Math.max(Math.hypot(endX - x, endY - y) - CLEAR_OF_A_BOX, 70);
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(endY - y, endX - x) * 180) / Math.PI})`;
    const d = `M30-3L${tip - 30}-9v-12l30 21-30 21v-12L30 3Z`;
    return svg("path.trail", { d, transform, "data-side": seat(screen.game, side) });
  }

  /** The last battle's summary. CSS fades it out. It is placed away from the battle's box. */
  function battle() {
    const { fight, scenario, turn } = screen.war;
    if (!fight) return null;
    const { name, at } = scenario.boxes[fight.box];
    const bounds = boundsOf(scenario);
    const armies = Object.keys(screen.game.sides).map((side) => {
      const counters = fight.forces[side].map((piece) =>
        counter(screen.game, piece, { class: { lost: fight.lost.includes(piece.id) } }),
      );
      const attributes = { "data-side": seat(screen.game, side), class: { beaten: fight.loser === side } };
      return h(".army", attributes, h("b.total", {}, fight.totals[side]), h(".counters", {}, counters));
    });
    const key = [
      fight.box,
      fight.attacker,
      Object.values(fight.totals),
      screen.war.plotting ? turn - 1 : turn,
    ].join();
    const attributes = { key, "aria-hidden": true, class: { low: at[1] < bounds.y + bounds.height / 2 } };
    return h(".battle", attributes, armies[0], h("h3", {}, "⚔", h("span", {}, say(name))), armies[1]);
  }

  /** @param {Record<string, string>} highlights the highlight of each box that has one */
  function draw(highlights) {
    const { game, war } = screen;
    const places = Object.entries(war.scenario.boxes).map(([key, box]) => {
      const [holder, force] = [war.holders[key], war.stacks[key]];
      const about = [
        say(box.name),
        box.recruiting && t("recruiting"),
        holder && t("heldBy", { side: screen.nameOf(holder) }),
        force && forceLabel(force),
      ];
      const afield = war.task?.box === key && stack(game, war.task.afield, { transform: "translate(0 -58)" });
      const shown = {
        holder: seat(game, holder),
        look: highlights[key],
        label: about.filter(Boolean).join(", "),
        tap,
      };
      return place(key, box, shown, [stack(game, force), afield]);
    });
    board.setBounds(boundsOf(war.scenario));
    render(board.svg, scenery(war.scenario), svg("g", { key: "trail" }, war.trail.map(arrow)), places);
    return [
      mount("ohama-field", board.node),
      war.scenario.invented && h("p.invented", {}, t("invented")),
      battle(),
    ];
  }

  return { draw };
}
