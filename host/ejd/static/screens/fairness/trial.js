// The guided trial: what to press next, and the answers as they grow.

import { ask, emit, latest, on, post } from "../../lib/api.js";
import { byHand } from "../../lib/controls.js";
import { announce, h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { attackPanel } from "../../lib/panel.js";
import { reportCards } from "./report.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").Trial} Trial */

const LENGTHS = [100, 300, 1000];
const USUAL_LENGTH = 300;
const PRESSES_A_MINUTE = { device: 120, hand: 20 };
const RENEW_MS = 2000;
const SIDES = /** @type {const} */ (["left", "right"]);

/** @param {(...content: unknown[]) => void} show @returns {() => void} */
export function mountTrial(show) {
  /** @type {string | null} */
  let asked = null;
  // Keep the PUSH buttons in place when the trial ends, so that an extra tap cannot hit another control.
  let sawItRun = false;
  function draw() {
    /** @type {Trial | null} */
    const trial = latest.trial;
    const next = trial?.next ?? null;
    if (next !== asked) {
      if (trial?.prompt) announce(say(trial.prompt));
      if (next && !asked) scrollTo(0, 0);
      emit("roller", next);
    }
    asked = next;
    sawItRun ||= Boolean(next);
    show(
      trial && progress(trial, sawItRun),
      h(".results", { key: "results" }, trial && reportCards(trial.reports)),
      !(trial?.next || trial?.paused) && invitation(Boolean(trial)),
      trial && earlier(trial),
    );
  }
  const keep = () => latest.trial?.next && latest.server === "online" && ask("/api/fairness/trial/keep");
  const timer = setInterval(keep, RENEW_MS);
  const stop = on(["trial", "table", "hand", "device"], draw);
  keep();
  draw();
  return () => {
    clearInterval(timer);
    stop();
    if (asked) emit("roller", null);
  };
}

/** @param {boolean} again */
function invitation(again) {
  const pace = PRESSES_A_MINUTE[byHand() ? "hand" : "device"];
  const starts = LENGTHS.map((presses) =>
    h(
      "button",
      {
        class: { primary: presses === USUAL_LENGTH && !again },
        onclick: () => post("/api/fairness/trial", { presses }),
      },
      t("trial.start", { n: presses.toLocaleString("en"), minutes: Math.round((2 * presses) / pace) }),
    ),
  );
  return h(
    "section.card.start",
    { id: "trial-invitation" },
    h("h2", {}, t(again ? "trial.again" : "trial.title")),
    h("p", {}, t(byHand() ? "trial.byHand" : "trial.help")),
    h(".buttons", {}, starts),
  );
}

/** @param {Trial} trial @param {boolean} withLamps */
function progress(trial, withLamps) {
  const { next, paused, prompt, done, presses, last_by_hand: entered } = trial;
  const bars = SIDES.map((side) =>
    h(
      "label",
      { "data-side": side },
      h("span", {}, `${say(trial.buttons[side])} ${done[side]} / ${presses}`),
      h("progress", { max: presses, value: done[side] }),
    ),
  );
  /** @param {string} key @param {string} path @param {boolean} [primary] */
  const button = (key, path, primary) =>
    h("button", { key, class: { primary }, onclick: () => post(path) }, t(key));
  return h(
    "section.card.trial",
    { id: "trial-running" },
    h("h2.prompt", { "data-side": next }, prompt ? say(prompt) : t(paused ? "trial.paused" : "trial.over")),
    h(".progress", {}, bars),
    withLamps && attackPanel(null, latest.table.last?.face),
    h(
      ".buttons",
      { key: "controls" },
      paused && button("trial.resume", "/api/fairness/trial/resume", true),
      (next || paused) && button("trial.stop", "/api/fairness/trial/stop"),
      withLamps && entered && button("trial.undo", `/api/rolls/${entered}/take-back`),
      (next || paused) && h("p", {}, paused ? say(paused) : t("trial.early")),
    ),
    next && latest.device?.kind !== "virtual" && h("p.hint", {}, t("trial.unplugged")),
  );
}

/** The last trial's results stay in view until the new trial has a press. @param {Trial} trial */
function earlier({ earlier: reports, reports: own }) {
  const summary = h("summary", {}, t("trial.earlier"));
  const open = own.length === 0;
  return (
    reports.length > 0 &&
    h("details.earlier", { key: `earlier ${open}`, open }, summary, h(".results", {}, reportCards(reports)))
  );
}
