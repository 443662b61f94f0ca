// Anyone's rolls: a dropped or chosen file, or pasted text. Where it has two readings, each is a button.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { say } from "../i18n.js";
import { reportCards } from "./report.js";
import { t } from "./strings.js";

/** @typedef {import("./types.js").FileAnswer} FileAnswer */
/** @typedef {import("./types.js").Choice} Choice */

// These outlive the view, which is made anew at each change of tab or language.
let typed = "";
/** @type {{rolls: Blob, answer: FileAnswer | null, question: FileAnswer | null} | null} */
let judged = null;
let redraw = () => {};

/** @param {Blob} rolls @param {Choice} [choice] one of the question's */
export async function judge(rolls, choice) {
  const mine = { rolls, answer: null, question: choice ? (judged?.answer ?? null) : null };
  judged = mine;
  redraw();
  const query = new URLSearchParams({ name: rolls instanceof File ? rolls.name : "" });
  for (const [key, value] of Object.entries(choice ?? {})) if (value) query.set(key, value);
  const answer = await ask(`/api/fairness/file?${query}`, rolls);
  if (judged !== mine) return;
  judged = answer && { ...mine, answer };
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

/** @param {NonNullable<typeof judged>} state */
function outcome({ rolls, answer, question }) {
  if (!answer) return h("p", {}, t("loading"));
  const { problem, choices = [], read, warning, reports = [] } = answer;
  const askAgain = () => {
    judged = { rolls, answer: question, question: null };
    redraw();
  };
  const buttons = choices.map(({ choice, name, gives }) =>
    h("button", { onclick: () => judge(rolls, choice) }, h("b", {}, say(name)), h("span", {}, say(gives))),
  );
  return [
    problem &&
      h(
        ".card.problem",
        {},
        h("p.warning", {}, say(problem)),
        buttons.length > 0 && h("p", {}, t("file.which")),
        buttons,
      ),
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
