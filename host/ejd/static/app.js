// The page's shell: shows the screen that the address names.
// Roll is part of the shell and needs no application. The other screens are loaded when they are opened.

import { connect, latest, loadStyle, on, toast } from "./lib/api.js";
import { stayAwake } from "./lib/awake.js";
import { announce, batched, h } from "./lib/dom.js";
import { drawHeader } from "./lib/header.js";
import { say, t } from "./lib/i18n.js";
import { openingScreen, rememberScreen, SCREENS, STYLE_SHEETS } from "./lib/screens.js";
import { loadScreen } from "./lib/transport.js";
import roll from "./screens/roll/roll.js";

/** @typedef {import("./lib/events.js").Tab} Tab */

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const opening = openingScreen();
/** Each screen that was asked for: its module, or how its download stands.
 * @type {Map<string, Tab | "loading" | "failed">} */
const modules = new Map([["roll", roll]]);
/** @type {{tab: Tab | null, unmount: (() => void) | undefined}} */
let mounted = { tab: null, unmount: undefined };
/** @type {Promise<unknown> | undefined} */
let styles;

/** The screen in the address, and the rest of the address. */
function address() {
  const [name, ...path] = location.hash.slice(1).split("/");
  return SCREENS.has(name) ? { name, path } : { name: opening, path: [] };
}

/** Screens use each other's parts, so their style sheets are loaded together, in one fixed order. */
function loadStyles() {
  styles ??= Promise.all(STYLE_SHEETS.map(loadStyle));
  return styles;
}

/** @param {string} name */
async function load(name) {
  const folder = String(SCREENS.get(name)?.folder);
  modules.set(name, "loading");
  try {
    const [module] = await Promise.all([loadScreen(folder), loadStyles()]);
    modules.set(name, module.default);
  } catch (error) {
    console.error(error);
    modules.set(name, "failed");
  }
  update();
}

/** Stands in for a screen that cannot be drawn. @type {Tab} */
const unavailable = {
  mount(root) {
    const reload = h("button", { onclick: () => location.reload() }, t("reload"));
    root.append(h(".notice", {}, h("p", {}, t("screen.failed")), reload));
    return () => {};
  },
};

/** What to draw for a screen now; null while it is on its way. @param {string} name @returns {Tab | null} */
function tabFor(name) {
  const module = modules.get(name);
  if (module === roll) return roll;
  const applicationIsUp = latest.chart && latest.table && latest.device;
  if (applicationIsUp && typeof module === "object") return module;
  if (module === "failed") return unavailable;
  // The browser edition's device works long before its application, and also without it.
  return latest.companion && (!applicationIsUp || mounted.tab === roll) ? roll : null;
}

/** Draws the screen in the address from the start. */
function show() {
  const { name, path } = address();
  if (!modules.has(name)) load(name);
  rememberScreen(name);
  mounted.unmount?.();
  const tab = tabFor(name);
  const drawn = tab === roll ? "roll" : name;
  const root = h("div", { id: `view-${drawn}` });
  main.replaceChildren(root);
  document.body.dataset.view = drawn;
  mounted = { tab, unmount: undefined };
  mounted.unmount = tab?.mount(root, path);
  drawHeader(name);
}

/** Replaces a stand-in once the screen itself can be drawn. */
function update() {
  if (tabFor(address().name) !== mounted.tab) show();
}

addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
});
on("language", show);
on(["chart", "table", "device", "companion"], update);
on(
  ["server", "chart", "device", "workbench", "notices", "sound", "hand", "title", "companion"],
  batched(() => drawHeader(address().name)),
);
on("roll", ({ face, verdict }) => {
  if (mounted.tab === roll) return; // It announces its own.
  const told = verdict ? [verdict.words.matchup, verdict.words.outcome].map(say) : [];
  announce([t("lamp", { face }), ...told].join(". "));
});
on("warning", (warning) => toast(typeof warning === "string" ? warning : say(warning)));
on("hand", (chosen) => chosen && toast(t("hand.help"), { calm: true }));

show();
stayAwake();
connect();
