// Anyone's rolls: a dropped or chosen file, or pasted text. If it is unclear, the user says how to read it.

import { ask } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { questionCard } from "./question.js";
import { reportCards } from "./report.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").FileAnswer} FileAnswer */
/** @typedef {import("./types.js").Choice} Choice */

// Module state, because the view is rebuilt at each change of tab or language.
let typed = "";
/**
 * `question` stays while the user tries choices, and `answer` is the result of the last one tried.
 * @typedef {{rolls: Blob, choice: Choice, answer: FileAnswer | null, question: FileAnswer | null, confirmed: boolean}} Judged
 * @type {Judged | null}
 */
let judged = null;
let redraw = () => {};

/** @param {Blob} rolls */
export function judge(rolls) {
  return send({ rolls, choice: {}, answer: null, question: null, confirmed: true });
}

/** @param {Judged} state */
async function send(state) {
  judged = state;
  redraw();
  const { rolls, choice } = state;
  const query = new URLSearchParams({ name: rolls instanceof File ? rolls.name : "" });
  for (const [key, value] of Object.entries(choice)) if (value) query.set(key, [value].flat().join("\n"));
  /** @type {FileAnswer | null} */
  const answer = await ask(`/api/fairness/file?${query}`, rolls);
  if (judged !== state) return;
  judged = answer && { ...state, answer, question: state.question ?? (answer.choices ? answer : null) };
  redraw();
  if (state.confirmed) document.getElementById("file-answer")?.scrollIntoView({ block: "start" });
  else document.getElementById("file-counts")?.scrollIntoView({ block: "nearest" });
}

/** @param {Judged} state */
function display(state) {
  judged = state;
  redraw();
  document.getElementById("file-answer")?.scrollIntoView({ block: "start" });
}

/** @param {string} text */
export function judgeText(text) {
  typed = text;
  return judge(new Blob([text]));
}

/** @param {(...content: unknown[]) => void} show @returns {() => void} */
export function mountFile(show) {
  redraw = () => {
    show(form(), judged && h(".results", { id: "file-answer", "aria-live": "polite" }, outcome(judged)));
    const box = document.querySelector("#file-form textarea");
    if (box instanceof HTMLTextAreaElement && box.value !== typed) box.value = typed;
  };
  redraw();
  return () => {
    redraw = () => {};
  };
}

function form() {
  const oninput = (/** @type {Event} */ event) => {
    typed = /** @type {HTMLTextAreaElement} */ (event.target).value;
  };
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.files?.[0]) judge(input.files[0]);
    input.value = ""; // so that the same file, once mended, can be chosen again
  };
  return h(
    "section.card.start",
    { id: "file-form" },
    h("h2", {}, t("file.title")),
    h("p", {}, t("file.help")),
    h("textarea", {
      rows: 4,
      "aria-label": t("file.text"),
      placeholder: "3 1 4 1 5 2 6 …",
      spellcheck: "false",
      oninput,
    }),
    h(
      ".buttons",
      {},
      h("button.primary", { onclick: () => judgeText(typed) }, t("file.judge")),
      h("label.button", {}, t("file.choose"), h("input.unseen", { type: "file", onchange })),
    ),
  );
}

/** @param {Judged} state */
function outcome(state) {
  const { choice, answer, question, confirmed } = state;
  if (question && !(confirmed && answer?.reports)) {
    return questionCard(question, choice, answer, {
      choose: (chosen, confirmed) => send({ ...state, choice: chosen, answer: null, confirmed }),
      confirm: () => display({ ...state, confirmed: true }),
    });
  }
  if (!answer) return h("p", {}, t("loading"));
  const { problem, read, warning, reports = [] } = answer;
  const askAgain = () => display({ ...state, choice: {}, answer: question });
  return [
    problem && h(".card.problem", {}, h("p.warning", {}, say(problem))),
    read &&
      h(
        "p.card.offer.read",
        {},
        say(read),
        question && h("button", { onclick: askAgain }, t("file.otherwise")),
      ),
    warning && h("p.card.warning", {}, say(warning)),
    reportCards(reports),
  ];
}
