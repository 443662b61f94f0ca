// The Device tab: firmware, a new Pico, the check-up and the settings.

import { ask, get, latest, on } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { checkUpPage } from "./checkup.js";
import { firmwarePage, savedPrograms } from "./firmware.js";
import { newPicoPage } from "./new-pico.js";
import { settingsPage } from "./settings.js";
import { t } from "./strings.js";

/** @type {Record<string, (scene: import("./types.js").Scene) => unknown>} */
const PAGES = { firmware: firmwarePage, new: newPicoPage, checkup: checkUpPage, settings: settingsPage };
const ATTEND_EVERY_MS = 2000;

/** @type {import("./types.js").Catalogue | null} */
let catalogue = null;

/** @param {HTMLElement} root @param {string[]} address */
function mount(root, [wanted, ...path]) {
  const page = Object.hasOwn(PAGES, wanted) ? wanted : "firmware";
  /** @type {import("./types.js").Program[]} */
  let programs = [];
  let linesSaid = -1;

  function redraw() {
    const status = latest.workbench;
    const link = (/** @type {string} */ name) =>
      h(
        "a.button",
        { href: `#device/${name}`, "aria-current": name === page ? "page" : null },
        t(`page.${name}`),
      );
    render(
      root,
      h("nav.buttons", { "aria-label": t("pages") }, Object.keys(PAGES).map(link)),
      status && catalogue && PAGES[page]({ status, catalogue, path, redraw }),
      programs.length > 0 && savedPrograms(programs),
    );
  }

  async function update() {
    redraw();
    // A new line of installation output may mean that a program was saved, so fetch the list again.
    const said = latest.workbench?.install?.said.length ?? 0;
    if (said === linesSaid || latest.server !== "online") return;
    linesSaid = said;
    catalogue ??= await get("/api/device/catalogue");
    redraw();
    if (page === "firmware" || page === "new") programs = (await get("/api/device/programs")) ?? programs;
    redraw();
  }

  // The device goes back to rolling unless a screen keeps showing its check-up.
  function attend() {
    if (
      page === "checkup" &&
      latest.workbench?.checkup?.running &&
      latest.server === "online" &&
      !document.hidden
    )
      ask("/api/device/checkup/attend");
  }

  const timer = setInterval(attend, ATTEND_EVERY_MS);
  const stop = on("workbench", update);
  attend();
  update();
  return () => {
    clearInterval(timer);
    stop();
  };
}

export default { mount };
