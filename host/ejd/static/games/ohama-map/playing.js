// The Ohama map game's screen. It shows the current viewer's view, and assembles the other modules.

import { ask } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { createBriefing } from "../../screens/games/briefing.js";
import { button, seat, turnTrack } from "../../screens/games/parts.js";
import { outOfTurns } from "../ohama/ending.js";
import { createActing } from "./acting.js";
import { briefing } from "./briefing.js";
import { camps } from "./camps.js";
import { createField } from "./field.js";
import { createPlotting } from "./plotting.js";
import { openBox, openPoints, rulesInBrief } from "./rulings.js";
import { createSeats } from "./seats.js";
import { t } from "./strings.js";

/** @typedef {{headline: string, body?: unknown, buttons?: unknown}} Orders */

const NEWS_LINES = 3;

/** @param {import("../../lib/events.js").Kit} kit */
export function open(kit) {
  /** On a shared screen, the view of the side that has asked to see its secrets.
   * @type {{side: string, state: import("./war.js").War} | null} */
  let privateView = null;

  /** @type {import("./war.js").Screen} */
  const screen = {
    kit,
    get game() {
      return kit.game;
    },
    get seating() {
      return kit.game.seating;
    },
    get war() {
      return privateView?.state ?? kit.state;
    },
    get viewer() {
      return screen.seating.seat ?? privateView?.side ?? null;
    },
    get shared() {
      return !screen.seating.seat && !screen.seating.taken;
    },
    acts: (side) => screen.shared || screen.seating.seat === side,
    nameOf: (side) => say(kit.game.sides[side]),
    async look(side) {
      const answer = side && (await ask(`/api/games/${kit.game.number}/look`, { side }));
      privateView = side && answer?.revision >= kit.game.revision ? { side, state: answer.state } : null;
      kit.redraw();
    },
  };
  const [acting, plotting, seats] = [createActing(screen), createPlotting(screen), createSeats(screen)];
  const goalButton = createBriefing(kit, kit.state.computer, () => briefing(kit.game));
  const field = createField(screen, (box) => acting.tap(box) || openBox(screen, box));

  /** @param {import("../../lib/events.js").Game} before */
  function changed(before) {
    const { play, last, seating, steps } = kit.game;
    if (JSON.stringify(seating.taken) !== JSON.stringify(before.seating.taken)) seats.sync();
    if (!screen.shared) privateView = null;
    if (play === before.play) return;
    acting.clearSelection();
    // Having ordered his cards, Ohama goes on to plot. After any other step the secrets are hidden again.
    if (privateView && last?.event.type === "assign" && steps > before.steps) screen.look(privateView.side);
    else privateView = null;
  }

  /** @returns {Orders} */
  function whileOthersPlot() {
    const { waiting_for } = screen.war;
    const headline =
      waiting_for.length > 1 ? t("plot.both") : t("plot.waiting", { side: screen.nameOf(waiting_for[0]) });
    if (screen.shared && !screen.viewer && waiting_for.length > 1) {
      const identify = (/** @type {string} */ side) =>
        button(t("iAm", { side: screen.nameOf(side) }), () => screen.look(side), {
          "data-look": side,
          "data-side": seat(kit.game, side),
        });
      return { headline: t("plot.secretly"), buttons: waiting_for.map(identify) };
    }
    const change = () => kit.send({ type: "unplot", side: screen.viewer });
    return { headline, buttons: screen.viewer && !screen.war.computer && button(t("plot.change"), change) };
  }

  /** On a phone the log is out of sight, so its last lines are repeated above the orders. */
  function recentLog() {
    const lines = kit.game.story.filter(({ undone }) => !undone).slice(-NEWS_LINES);
    const items = lines.map(({ words, side }) => h("li", { "data-side": seat(kit.game, side) }, say(words)));
    return h("ol.news", { "aria-hidden": true }, items);
  }

  function hideButton() {
    if (!privateView) return null;
    const label = t("hide", { side: screen.nameOf(privateView.side) });
    const text = plotting.due() ? t("hide.short") : label;
    return button(text, () => screen.look(null), { id: "hide", "aria-label": label });
  }

  function orders() {
    const { task, plotting: plots } = screen.war;
    if (!task && !plots) return outOfTurns(kit);
    /** @type {Orders} */
    const { headline, body, buttons } = task
      ? acting.orders(task)
      : plotting.due()
        ? plotting.orders()
        : whileOthersPlot();
    const kind = task?.kind ?? (plotting.due() ? "plot" : "waiting");
    return h(
      "section.orders",
      { id: "orders", "data-kind": kind, "data-side": seat(kit.game, task?.side ?? screen.viewer) },
      h("h2", {}, headline),
      h(".body", {}, body, seats.watching() && h("p", {}, t("seats.watching"))),
      h(".buttons", {}, buttons, hideButton()),
    );
  }

  function draw() {
    const { stages, turn } = screen.war;
    const overlay = seats.overlay() || plotting.overlay();
    const map = h(
      ".map.ohama-land",
      { key: "map", inert: Boolean(overlay) },
      field.draw(acting.highlights()),
      goalButton(),
    );
    return {
      track: turnTrack(
        stages.slice(1).map((stage) => ({ label: say(stage) })),
        turn,
      ),
      board: h(
        ".theatre",
        {},
        camps(screen, plotting.chits()),
        h(".scene", {}, map, overlay, seats.request()),
        recentLog(),
      ),
      readout: orders(),
      help: rulesInBrief(screen),
      rulings: () => [seats.choice(), !seats.watching() && openPoints(screen)],
    };
  }

  seats.sync();
  return { draw, changed };
}
