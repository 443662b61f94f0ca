// The list of charts: the series' titles first, then the others. And the form that starts a chart.

import { latest, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { clearRefusals, errorLine, submit } from "../../lib/fields.js";
import { language, named, say } from "../../lib/i18n.js";
import { editAddress } from "./address.js";
import { t } from "./strings.js";

/** @typedef {import("./chart.js").ListedChart} ListedChart */
/** @typedef {import("./chart.js").Title} Title */

/** `starting` is the key of the title whose panel is being asked about.
 * @param {Title[]} titles @param {ListedChart[]} charts @param {string | null} starting
 * @param {(key: string | null) => void} onStart */
export function chartList(titles, charts, starting, onStart) {
  const ofSeries = (/** @type {Title} */ title) => {
    const chart = charts.find(({ id }) => id === title.key);
    if (chart) return chartItem(chart, title);
    const isOpen = starting === title.key;
    const attributes = { "aria-expanded": isOpen, onclick: () => onStart(isOpen ? null : title.key) };
    return h(
      "li",
      { key: title.key },
      line(attributes, title, say(title.title), [otherName(title.title)]),
      isOpen && startForm(title.key),
    );
  };
  const others = charts.filter(({ id }) => !titles.some(({ key }) => key === id));
  return h(
    "section.card.titles",
    { key: "chart-list" },
    h("h2", {}, t("series")),
    h("ul.chart-list", {}, titles.map(ofSeries)),
    h("h2", {}, t("others")),
    h(
      "ul.chart-list",
      {},
      others.map((chart) => chartItem(chart)),
    ),
  );
}

/** The chart in use at the form's first submission. A second tap names it too, so it makes no second chart.
 * @type {string | null} */
let submittedOn = null;

/** For the title of the series with this key; with null, for one that the owner types.
 * @param {string | null} series */
export function startForm(series) {
  const form = ["new chart", series ?? ""];
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target));
    submittedOn ??= latest.chart.id;
    const send = () =>
      post("/api/charts/start", {
        revision: submittedOn,
        series,
        title: typed.get("title"),
        holds: typed.getAll("holds"),
      });
    const made = await submit(form, send);
    if (made) location.hash = editAddress(made.id);
    else submittedOn = null;
  };
  const oninput = () => {
    submittedOn = null;
    clearRefusals(form);
  };
  const holds = ["bars", "totals", "tables"].map((value) =>
    h("label.choice", {}, h("input", { type: "checkbox", name: "holds", value }), t(`holds.${value}`)),
  );
  const title = h("input", { name: "title", required: true, maxlength: 60, autocomplete: "off" });
  return h(
    "form",
    { onsubmit, oninput },
    !series && h("label", {}, h("span", {}, t("title")), title),
    h("fieldset", {}, h("legend", {}, t("holds")), holds),
    errorLine(form),
    h(".buttons", {}, h("button.primary", {}, t("create"))),
  );
}

/** @param {ListedChart} chart @param {Title} [title] */
function chartItem(chart, title) {
  const isInUse = chart.id === latest.chart.id;
  const name = chart.words ? chart.name : named(chart, "title");
  const onclick = async () => {
    if (!(await post("/api/chart/choose", { chart: chart.id }))) return;
    // Stay on this tab, where the notice about a copied chart is shown.
    if (chart.copy_of) scrollTo(0, 0);
    else location.hash = chart.blank ? editAddress(chart.id) : "#table";
  };
  const notes = [
    title ? otherName(title.title) : chart.name,
    ...(title && chart.origin === "built-in" ? [] : [t(chart.previous ? "previous" : chart.origin)]),
  ];
  const action = t(chart.resets ? "reset" : "delete");
  const remove = () => post("/api/charts/remove", { chart: chart.id });
  return h(
    "li",
    { key: chart.id, "data-chart": chart.id },
    line(
      { onclick, "aria-current": isInUse, disabled: Boolean(chart.words) },
      title,
      name,
      chart.words ? [say(chart.words)] : notes,
      isInUse && h("span.tag", {}, t("inUse")),
    ),
    chart.origin === "yours" &&
      h("button.quiet", { onclick: remove, "aria-label": t("actOn", { action, name }) }, action),
  );
}

/** @param {import("../../lib/dom.js").Attributes} attributes @param {Title | undefined} title @param {string} name
 * @param {string[]} notes @param {unknown} [tag] */
function line(attributes, title, name, notes, tag) {
  return h(
    "button.line",
    attributes,
    title && h("i", {}, title.number ?? "?"),
    h("span", {}, h("b", {}, name, " ", tag), h("small", {}, notes.join(" · "))),
  );
}

/** The title in the other language, since the game's box is in Japanese.
 * @param {import("../../lib/events.js").Words} words */
const otherName = (words) => words[language === "ja" ? 0 : 1];
