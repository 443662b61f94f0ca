// Carrying out the action that has been revealed: which boxes may be tapped, and what a tap does.

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button } from "../../screens/games/parts.js";
import { counter } from "./pieces.js";
import { t } from "./strings.js";

/** @typedef {import("./war.js").Task} Task */

/** @param {import("./war.js").Screen} screen */
export function createActing(screen) {
  const { kit } = screen;
  /** @type {string | null} */
  let picked = null;
  /** @type {Set<number>} */
  const staying = new Set();

  /** The pending task, if this screen's player must carry it out. */
  function ownTask() {
    const { task, waiting_for } = screen.war;
    return task && !screen.game.result && waiting_for.some(screen.acts) ? task : null;
  }

  /** @param {Task} task */
  function chosen(task) {
    const forces = Object.keys(task.marches);
    return forces.length === 1 ? forces[0] : picked;
  }

  /** @param {Task} task @param {string} type */
  const send = (task, type, fields = {}) => kit.send({ type, side: task.side, ...fields });

  /** The pieces in a box that the card could remove. Untried units look alike, so one is listed.
   * @param {Task} task @param {string} box */
  function removable(task, box) {
    const open = (screen.war.stacks[box] ?? []).filter(({ id }) => task.pieces.includes(id));
    return open.filter(
      (piece, n) => piece.name || n === open.findIndex((it) => it.strength === piece.strength),
    );
  }

  /** @param {string | null} box */
  function pick(box) {
    picked = box;
    staying.clear();
  }

  function highlights() {
    const [task, { stacks }] = [ownTask(), screen.war];
    if (!task) return {};
    const from = chosen(task);
    if (task.kind === "march" && from && task.marches[from]) {
      const destinations = task.marches[from].to.map((box) => [
        box,
        stacks[box] && stacks[box][0].side !== task.side ? "attack" : "target",
      ]);
      return { ...Object.fromEntries(destinations), [from]: "chosen" };
    }
    return Object.fromEntries([
      ...Object.keys(task.marches).map((box) => [box, "choice"]),
      ...task.boxes.map((box) => [box, "target"]),
      ...Object.keys(stacks)
        .filter((box) => removable(task, box).length)
        .map((box) => [box, box === from ? "chosen" : "attack"]),
    ]);
  }

  /** Returns false if the tap does not apply. An illegal box is sent too, so that the referee says why.
   * @param {string} box */
  function tap(box) {
    const task = ownTask();
    if (!task) return false;
    const from = chosen(task);
    if (task.kind === "recruit" || task.kind === "retreat") {
      send(task, task.kind, { box });
    } else if (
      from &&
      task.marches[from] &&
      box !== from &&
      (task.marches[from].to.includes(box) || !task.marches[box])
    ) {
      send(task, "march", {
        from,
        to: box,
        pieces: task.marches[from].pieces.filter((id) => !staying.has(id)),
      });
    } else if (removable(task, box).length === 1) {
      send(task, "remove", { piece: removable(task, box)[0].id });
    } else if (task.marches[box] || removable(task, box).length) {
      pick(box === from ? null : box);
      kit.redraw();
    } else return false;
    return true;
  }

  /** @param {Task} task @param {string} from */
  function marchers(task, from) {
    const force = screen.war.stacks[from].filter(({ id }) => task.marches[from].pieces.includes(id));
    return force.map((piece) => {
      const onclick = () => {
        if (!staying.delete(piece.id) && staying.size < force.length - 1) staying.add(piece.id);
        kit.redraw();
      };
      return counter(screen.game, piece, { onclick, "aria-pressed": !staying.has(piece.id) });
    });
  }

  /** @param {Task} task @returns {[string | null, unknown?]} the hint's key, and the choices under it */
  function promptFor(task) {
    const [from, sides] = [chosen(task), Object.keys(screen.game.sides)];
    if (task.kind === "march")
      return from && task.marches[from] ? ["march.to", marchers(task, from)] : ["march"];
    if (task.kind === "tie")
      return ["tie", sides.map((loser) => button(screen.nameOf(loser), () => send(task, "tie", { loser })))];
    if (task.kind.startsWith("remove")) {
      const remove = (/** @type {number} */ piece) => ({ onclick: () => send(task, "remove", { piece }) });
      return from
        ? ["remove.which", removable(task, from).map((it) => counter(screen.game, it, remove(it.id)))]
        : ["remove"];
    }
    if (task.kind === "recruit" || task.kind === "retreat") return [task.kind];
    const done = async () => {
      for (const side of screen.war.waiting_for.filter(screen.acts)) await kit.send({ type: "done", side });
    };
    return [task.kind === "ruling" ? "ruling" : null, button(t("done"), done, { class: { primary: true } })];
  }

  /** @param {Task} task */
  function orders(task) {
    const card = task.card === null ? null : screen.war.scenario.cards[task.card];
    const cardText = card && [h("b", {}, say(card.name)), " ", say(card.text), " "];
    if (!ownTask()) {
      const side = screen.nameOf(screen.war.waiting_for[0]);
      return { headline: say(task.words), body: h("p", {}, cardText, t("waiting", { side })) };
    }
    const [hint, choices] = promptFor(task);
    const pass =
      task.may_pass && button(t(task.box ? "halt" : "pass"), () => send(task, "pass"), { id: "pass" });
    return {
      headline: say(task.words),
      body: h("p", {}, cardText, hint && t(`do.${hint}`)),
      buttons: [h(".counters", {}, choices), pass],
    };
  }

  return { highlights, tap, orders, clearSelection: () => pick(null) };
}
