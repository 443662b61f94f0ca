// The fairness view: the logbook's rolls, the last evening's, a guided trial's, or a file's.

import { get, on } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { judge, judgeText, mountFile } from "./file.js";
import { reportCards } from "./report.js";
import { t } from "./strings.js";
import { mountTrial } from "./trial.js";

/** @typedef {(...content: unknown[]) => void} Show */

const SCOPES = ["all", "evening", "trial", "file"];

/** @param {Show} show @param {string} scope */
function mountLogbook(show, scope) {
  let asking = false;
  let stale = false;
  let mounted = true;
  // One request at a time, however fast the rolls come.
  async function draw() {
    stale = asking;
    if (asking) return;
    asking = true;
    const answer = await get(`/api/fairness?scope=${scope}`);
    asking = false;
    if (!mounted) return;
    if (answer) {
      const { span, warning, reports, offer } = answer;
      const trial = h("a.button.primary", { href: "#fairness/trial" }, t("offer"));
      show(
        span && h("p", {}, say(span)),
        warning && h("p.card.warning", {}, say(warning)),
        reportCards(reports),
        offer && h("p.card.offer", { key: "offer" }, say(offer), trial),
      );
    }
    if (stale) draw();
  }
  show(h("p", {}, t("loading")));
  draw();
  const stop = on("table", draw);
  return () => {
    mounted = false;
    stop();
  };
}

/** A file dropped, or rolls pasted, anywhere on the tab are judged. @param {AbortSignal} signal */
function takeDropsAndPastes(signal) {
  /** @param {Event} event @param {DataTransfer | null} data */
  function take(event, data) {
    const text = data?.getData("text/plain");
    // A spreadsheet copies its cells as a picture too.
    const file = event.type === "paste" && text ? null : data?.files[0];
    const inBox = event.target instanceof HTMLTextAreaElement;
    if (!file && (inBox || !text)) return;
    event.preventDefault();
    location.hash = "fairness/file";
    if (file) judge(file);
    else judgeText(text ?? "");
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
}

/** @param {HTMLElement} root @param {string[]} path */
function mount(root, [wanted]) {
  const scope = SCOPES.includes(wanted) ? wanted : "all";
  const tab = (/** @type {string} */ name) =>
    h("a.button", { href: `#fairness/${name}`, "aria-current": name === scope ? "page" : null }, t(name));
  /** @type {Show} */
  const show = (...content) =>
    render(root, h("nav.buttons", { "aria-label": t("scope") }, SCOPES.map(tab)), content);
  const unmount =
    scope === "trial" ? mountTrial(show) : scope === "file" ? mountFile(show) : mountLogbook(show, scope);
  const listening = new AbortController();
  takeDropsAndPastes(listening.signal);
  return () => {
    listening.abort();
    unmount();
  };
}

export default { mount };
