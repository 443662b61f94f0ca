// The keeper for any title: the Combat screen's panel, plus the turn, the side to move and the points.

import { ask, latest, on, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { named, say, translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { playing } from "../../screens/combat/playing.js";
import {
  button,
  capital,
  choices,
  numberField,
  seat,
  section,
  textField,
} from "../../screens/games/parts.js";
import { t as common } from "../../screens/games/strings.js";

const t = translator({
  reads: msg("Rolls are read on the chart in use: {title}."),
  change: msg("Choose another chart"),
  go: msg("Side to play"),
  goOf: msg("{side} to play"),
  turn: msg("Turn {turn}"),
  turnNumber: msg("Turn"),
  points: msg("Points"),
  pointsOf: msg("Points of {side}"),
  more: msg("{side}: one point more"),
  less: msg("{side}: one point less"),
  first: msg("Who goes first in a turn"),
  names: msg("Names"),
  title: msg("Title"),
  left: msg("Left side"),
  right: msg("Right side"),
  otherChart: msg("The chart in use is not this game's chart."),
  ownChart: msg("Use the game's chart"),
  end: msg("End the game"),
});

const MAX_POINTS = 9999;
const RENEW_MS = 30_000;

/** @param {import("../../lib/events.js").Kit} kit */
function open(kit) {
  const play = playing(kit.redraw);
  const watch = (watching = true) => latest.server === "online" && ask("/api/keeper/watch", { watching });
  const leave = () => watch(false);
  const renewing = setInterval(watch, RENEW_MS);
  const stop = on("server", () => watch());
  addEventListener("pagehide", leave);
  watch();

  const nameOf = (/** @type {string} */ side) => capital(say(kit.game.sides[side]));
  const options = () =>
    Object.keys(kit.game.sides).map((side) => ({
      value: side,
      label: nameOf(side),
      side: seat(kit.game, side),
    }));

  /** @param {string} side */
  function points(side) {
    const total = kit.state.points[side];
    const name = { side: nameOf(side) };
    const set = (/** @type {number} */ to) => kit.send({ type: "points", side, total: to });
    const step = (/** @type {number} */ by) =>
      total + by >= 0 && total + by <= MAX_POINTS && (() => kit.send({ type: "points", side, by }));
    const [box, error] = numberField(
      `points ${side}`,
      t("pointsOf", name),
      total,
      { highest: MAX_POINTS },
      set,
    );
    return h(
      ".score",
      { "data-side": side },
      h("b", {}, name.side),
      button("−", step(-1), { "aria-label": t("less", name), "data-repeatable": true }),
      box,
      button("+", step(1), { "aria-label": t("more", name), "data-repeatable": true }),
      error,
    );
  }

  function rulings() {
    const { state, game } = kit;
    const rename = (/** @type {string} */ what, /** @type {import("../../lib/events.js").Words} */ name) =>
      textField(`${what} name`, t(what), say(name), (text) =>
        kit.send({ type: "settings", [`${what}_name`]: text }),
      );
    const jump = (/** @type {number} */ turn) => kit.send({ type: "go", turn, side: state.side });
    return [
      section(
        t("turnNumber"),
        numberField("turn", t("turnNumber"), state.turn, { lowest: 1, highest: 999 }, jump),
      ),
      section(
        t("first"),
        choices(t("first"), options(), state.first, (first) => kit.send({ type: "settings", first })),
      ),
      section(
        t("names"),
        h(
          ".fields",
          {},
          rename("title", game.title),
          rename("left", game.sides.left),
          rename("right", game.sides.right),
        ),
      ),
    ];
  }

  function endSheet() {
    const results = kit.game.results.map(({ winner, headline }) =>
      button(say(headline), async () => (await kit.send({ type: "result", winner })) && kit.closeSheet()),
    );
    return { title: t("end"), body: h(".buttons", {}, results) };
  }

  function draw() {
    const { turn, side, next } = kit.state;
    const goTo = (/** @type {string} */ to) => kit.send({ type: "go", turn, side: to });
    const useOwnChart = () => post("/api/keeper/chart");
    queueMicrotask(() => play.speak(document.getElementById("readout")));
    return {
      track: [h("b.turn", {}, t("turn", { turn })), choices(t("go"), options(), side, goTo)],
      next: {
        label: next.turn === turn ? t("goOf", { side: nameOf(next.side) }) : t("turn", next),
        go: () => kit.send({ type: "go", ...next }),
      },
      board: play.board(),
      readout: play.words(),
      help: [
        kit.game.chart?.on_table === false &&
          h("p.hint", {}, t("otherChart"), " ", button(t("ownChart"), useOwnChart)),
        h(
          ".scores",
          { role: "group", "aria-label": t("points") },
          points("left"),
          points("right"),
          button(t("end"), () => kit.openSheet(endSheet)),
        ),
      ],
      rulings,
    };
  }

  function close() {
    clearInterval(renewing);
    removeEventListener("pagehide", leave);
    stop();
    play.close();
    leave();
  }

  return { draw, close };
}

/** @type {import("../../lib/events.js").GameView} */
export default {
  blurb: msg(
    "For any other game. Records the turn, the side to play, points, notes, and every roll with its verdict.",
  ),
  starts: (begin) => [
    button(common("start"), () => begin(), { class: { primary: true } }),
    h(
      "p.hint",
      {},
      t("reads", { title: named(latest.chart, "title") }),
      " ",
      h("a", { href: "#charts" }, t("change")),
    ),
  ],
  open,
};
