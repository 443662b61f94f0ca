// The Charts tab: choose, start, edit, share and print charts; and the link for a tablet.

import { get, latest, on, post, saveLink, showLink } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { named, say } from "../../lib/i18n.js";
import { addressOf } from "../../lib/transport.js";
import { editAddress } from "./address.js";
import { mountEditor } from "./editor.js";
import { chartList, startForm } from "./list.js";
import { t } from "./strings.js";
import { trashList } from "./trash.js";

/** @typedef {import("./chart.js").ListedChart} ListedChart */

const LARGEST_FILE = 1_000_000;

/** @param {ListedChart | undefined} chart */
function offer(chart) {
  if (!chart?.copy_of) return null;
  const onclick = async () => {
    if (await post("/api/charts/adopt", { chart: chart.id })) location.hash = "#table";
  };
  return h(
    "section.card.offer",
    { key: "offer" },
    h("p", {}, h("b", {}, chart.name), " ", t("copy", { name: say(chart.copy_of) })),
    h(".buttons", {}, h("button.primary", { onclick }, t("adopt"))),
  );
}

/** @param {import("./chart.js").Chart} chart */
function inUse(chart) {
  const print = (/** @type {string} */ paper) =>
    showLink("a.button", `/api/chart/card.pdf?paper=${paper}`, t(paper));
  return h(
    "section.card",
    {},
    h("h2", {}, named(chart, "title")),
    h(
      ".buttons",
      {},
      h("a.button", { href: editAddress(chart.id) }, t("edit")),
      saveLink("a.button", "/api/chart/file", t("download")),
    ),
    h("p.source", {}, chart.source && say(chart.source)),
    h("h3", {}, t("card")),
    h("p", {}, t("card.help")),
    h(".buttons", {}, print("a4"), print("letter")),
  );
}

function newChart() {
  const onchange = async (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const file = field.files?.[0];
    if (!file) return;
    // One byte over the limit is enough for the application to say why it refuses.
    const path = `/api/charts/import?name=${encodeURIComponent(file.name)}`;
    const imported = await post(path, file.slice(0, LARGEST_FILE + 1));
    field.value = "";
    if (imported?.copy_of) scrollTo(0, 0);
    else if (imported) location.hash = "#table";
  };
  return h(
    "section.card",
    {},
    h("h2", {}, t("new")),
    startForm(null),
    h("label", {}, h("span", {}, t("import")), h("input", { type: "file", onchange })),
  );
}

/** @param {{link: string, qr: string}[]} links @param {() => unknown} onRevoked */
function tablet(links, onRevoked) {
  const revoke = async () => (await post("/api/links/revoke")) && onRevoked();
  const open = [
    links.map(({ link, qr }) =>
      h("figure", {}, h("img", { src: qr, alt: t("qr") }), h("figcaption", {}, h("code", {}, link))),
    ),
    h("p", {}, t("revoke.help")),
    h(".buttons", {}, h("button", { onclick: revoke }, t("revoke"))),
  ];
  const closed = [
    h("p", {}, t("tablet.closed")),
    h("code", {}, `ejd play --listen 0.0.0.0:${location.port}`),
  ];
  return h("section.card", {}, h("h2", {}, t("tablet")), links.length ? open : closed);
}

/** @param {HTMLElement} root */
function mountList(root) {
  /** @type {[import("./chart.js").Title[], ListedChart[], {link: string, qr: string}[] | null] | null} */
  let known = null;
  /** @type {string | null} */
  let starting = null;
  /** @type {import("./trash.js").Trashed[] | null} */
  let trash = null;
  let fetches = 0;

  function draw() {
    if (!known) return;
    const [titles, charts, links] = known;
    const onStart = (/** @type {string | null} */ key) => {
      starting = key;
      draw();
    };
    render(
      root,
      offer(charts.find(({ id }) => id === latest.chart.id)),
      chartList(titles, charts, starting, onStart),
      h(
        ".beside",
        {},
        inUse(latest.chart),
        newChart(),
        trashList(trash, null),
        links && tablet(links, fetchAll),
      ),
    );
  }

  async function fetchAll() {
    const mine = ++fetches;
    // The browser edition has no server, so it has no link for another screen.
    const links = addressOf("/api/links") && get("/api/links");
    const [deleted, ...answers] = await Promise.all([
      get("/api/trash"),
      get("/api/titles"),
      get("/api/charts"),
      links || null,
    ]);
    if (mine === fetches && answers[0] && answers[1]) {
      known = answers;
      trash = deleted;
    }
    draw();
  }

  fetchAll();
  return on(["chart", "shelf"], fetchAll);
}

/** @type {import("../../lib/events.js").Tab} */
export default {
  mount(root, [page, chartId, first = ""]) {
    if (page !== "edit") return mountList(root);
    return mountEditor(
      root,
      chartId ? decodeURIComponent(chartId) : latest.chart.id,
      decodeURIComponent(first),
    );
  },
};
