// The lamps and the last verdict, for streaming software. It takes no input.

import { h, render } from "../lib/dom.js";
import { language } from "../lib/i18n.js";
import strings from "../lib/strings.js";

/** @typedef {import("../lib/events.js").Words} Words */
/** @typedef {{face: number, matchup: Words, outcome: Words, assumptions: Words[], winner: string | null}} Verdict */

const FACES = [1, 2, 3, 4, 5, 6];

const isJapanese = (new URLSearchParams(location.search).get("language") ?? language) === "ja";
/** @param {Words} words */
const say = (words) => words[isJapanese ? 1 : 0];

/** @type {number[]} */
let lit = [];
/** @type {Verdict | null} */
let verdict = null;

function draw() {
  const lamps = FACES.map((face) => h("span.lamp", { class: { lit: lit.includes(face) } }, face));
  render(document.body, h("div.lamps", {}, lamps), verdict && verdictBox(verdict));
}

/** @param {Verdict} shown */
function verdictBox({ face, matchup, outcome, assumptions, winner }) {
  return h(
    "div.verdict",
    { role: "status", "data-side": winner },
    h("span.lamp", {}, face),
    h(
      "div",
      {},
      h("p.detail", {}, say(matchup)),
      h("p.outcome", {}, say(outcome)),
      assumptions.map((rule) => h("p.detail", {}, `${say(strings.assumed)}: ${say(rule)}`)),
    ),
  );
}

document.documentElement.lang = isJapanese ? "ja" : "en";
const events = new EventSource("/overlay/events");
events.addEventListener("lamps", (event) => {
  lit = JSON.parse(event.data);
  draw();
});
events.addEventListener("state", (event) => {
  const state = JSON.parse(event.data);
  lit = [state.face];
  verdict = state.verdict;
  draw();
});
draw();
