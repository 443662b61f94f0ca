// Loads the tabs that the application lists, and shows the one that the address names.

import { connect, get, latest, loadStyle, on, toast } from "./lib/api.js";
import { stayAwake } from "./lib/awake.js";
import { announce, h } from "./lib/dom.js";
import { drawHeader } from "./lib/header.js";
import { say, t } from "./lib/i18n.js";

/** @type {Map<string, import("./lib/events.js").Tab>} */
const views = new Map();
const main = /** @type {HTMLElement} */ (document.getElementById("view"));
/** @type {string | null} */
let current = null;
/** @type {(() => void) | undefined} */
let unmount;

/** @param {string} name @returns {Promise<import("./lib/events.js").Tab>} */
async function load(name) {
  const folder = name === "table" ? "combat" : name;
  const [module] = await Promise.all([
    import(`./screens/${folder}/${folder}.js`),
    loadStyle(`screens/${folder}/${folder}.css`),
  ]);
  return module.default;
}

function show() {
  const [wanted, ...path] = location.hash.slice(1).split("/");
  current = views.has(wanted) ? wanted : [...views.keys()][0];
  unmount?.();
  const root = h("div", { id: `view-${current}` });
  main.replaceChildren(root);
  document.body.dataset.view = current;
  unmount = views.get(current)?.mount(root, path);
  drawHeader(views, current);
}

/** Resolves once this is so. @param {string[]} topics @param {() => unknown} condition */
function until(topics, condition) {
  return new Promise((resolve) =>
    condition() ? resolve(null) : on(topics, () => condition() && resolve(null)),
  );
}

async function start() {
  await until(["server"], () => latest.server === "online");
  /** @type {string[]} */
  const names = (await get("/api/views")) ?? ["table"];
  const loaded = await Promise.allSettled(names.map(load));
  for (const [index, tab] of loaded.entries()) {
    if (tab.status === "fulfilled") views.set(names[index], tab.value);
    else reportError(tab.reason);
  }
  await until(["chart", "table", "device"], () => latest.chart && latest.table && latest.device);
  addEventListener("hashchange", () => {
    show();
    scrollTo(0, 0);
    if (document.activeElement === document.body) main.focus({ preventScroll: true });
  });
  on("language", show);
  stayAwake();
  show();
}

on(["server", "chart", "device", "notices", "sound", "hand", "title"], () => drawHeader(views, current));
on("roll", ({ face, verdict }) => {
  const told = verdict ? [verdict.words.matchup, verdict.words.outcome].map(say) : [];
  announce([t("lamp", { face }), ...told].join(". "));
});
on("warning", (warning) => toast(typeof warning === "string" ? warning : say(warning)));
on("hand", (chosen) => chosen && toast(t("hand.help"), { calm: true }));
connect();
start();
