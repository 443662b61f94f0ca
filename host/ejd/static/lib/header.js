// The header of every screen: navigation, the device's state, switches and notices.

import { emit, latest, post } from "./api.js";
import { byHand, setByHand } from "./device.js";
import { h, render, svg } from "./dom.js";
import { language, named, say, setLanguage, t } from "./i18n.js";
import { setPreference } from "./preferences.js";
import { SCREENS, seated } from "./screens.js";
import { soundOn } from "./sound.js";

/** @param {string} current the screen in the address */
export function drawHeader(current) {
  // A view that is not about the chart gives its own heading, with emit("title", [English, Japanese]).
  const chartTitle = current !== "roll" && latest.chart && named(latest.chart, "title");
  const title = latest.title ? say(latest.title) : chartTitle;
  const online = (latest.server ?? "online") === "online";
  document.title = title ? `${title} · ejd` : "ejd";
  // Setting it restyles the whole page, even if it is the same.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  document.body.classList.toggle("out-of-touch", !online);
  render(
    /** @type {Element} */ (document.getElementById("header")),
    h("h1", {}, title || "ejd"),
    navigation(current),
    h(
      "ul.status",
      { id: "status", "aria-live": "polite" },
      online && latest.device && status(latest.device),
      latest.companion?.state === "loading" && h("li", { "data-state": "plain" }, t("companion.loading")),
    ),
    h(
      ".switches",
      {},
      !seated && handSwitch(),
      latest.device?.kind === "virtual" && soundSwitch(),
      languageSwitch(),
    ),
  );
  render(
    /** @type {Element} */ (document.getElementById("notices")),
    online ? !seated && notices(current) : notice("server", h("p", {}, t(`server.${latest.server}`))),
  );
}

/** @param {string} current */
function navigation(current) {
  const links = (/** @type {boolean} */ underMore) =>
    [...SCREENS]
      .filter(([, screen]) => Boolean(screen.underMore) === underMore)
      .map(([name, { title }]) =>
        h("a", { href: `#${name}`, "aria-current": name === current ? "page" : null }, say(title)),
      );
  const summary = h(
    "summary",
    { class: { current: SCREENS.get(current)?.underMore }, "data-repeatable": true },
    t("more"),
  );
  const more = !seated && h("details", { id: "more" }, summary, h(".menu", {}, links(true)));
  return h("nav", { "aria-label": t("views") }, links(false), more);
}

const closeMore = () => document.getElementById("more")?.removeAttribute("open");

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#more summary"))) closeMore();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (document.activeElement?.closest("#more"))
    document.querySelector(/** @type {"summary"} */ ("#more summary"))?.focus();
  closeMore();
});

/** The browser edition's application did not start. @param {import("./events.js").Words | string | null} why */
function companionFailure(why) {
  const cause = why && h("small", {}, typeof why === "string" ? why : say(why));
  const reload = h("button", { onclick: () => location.reload() }, t("reload"));
  return notice("companion", h("p", {}, h("b", {}, t("companion.failed")), cause), reload);
}

/** @param {import("./events.js").Device} device */
function status(device) {
  const item = (/** @type {string} */ state, /** @type {string} */ text) =>
    h("li", { "data-state": state }, text);
  if (device.kind === "virtual") return item("virtual", t(byHand() ? "hand.on" : "device.virtual"));
  if (device.state === "connecting") return item("plain", t("device.connecting"));
  if (device.state === "missing")
    return item("bad", t(device.unusable ? "device.unusable" : "device.missing"));
  const volts = device.battery_mv && (device.battery_mv / 1000).toFixed(1);
  return [
    item("good", t(device.kind === "pi" ? "device.pi" : "device.pico")),
    device.kind !== "pi" && device.on_usb && item("plain", t("battery.usb")),
    volts
      ? item(
          device.battery_low ? "bad" : "plain",
          t(device.battery_low ? "battery.low" : "battery.ok", { volts }),
        )
      : null,
    item(device.oscillator === "faulty" ? "bad" : "plain", t(`oscillator.${device.oscillator}`)),
  ];
}

/** @param {string} key @param {...unknown} parts */
const notice = (key, ...parts) => h(".notice", { key }, parts);

/** @param {string} current */
function notices(current) {
  const { state, why, unusable } = latest.device ?? {};
  const { words = [], chart_words: aboutChart } = latest.notices ?? {};
  const line = (/** @type {import("./events.js").Words} */ told) => h("p", {}, say(told));
  const goVirtual = h("button", { onclick: () => post("/api/device/virtual") }, t("device.useVirtual"));
  const otherPico = latest.workbench?.other_pico;
  const useOther = h("button", { onclick: () => post("/api/device/other") }, t("device.useOther"));
  const dismiss = h("button", { onclick: () => post("/api/notices/clear") }, t("close"));
  const headline = h("b", {}, t(unusable ? "device.problem" : "device.missing.help"));
  return [
    latest.companion?.state === "failed" && companionFailure(latest.companion.why),
    otherPico &&
      notice(
        "other-pico",
        h("p", {}, h("b", {}, t("device.other"))),
        useOther,
        state === "missing" && goVirtual,
      ),
    why &&
      !otherPico &&
      current !== "device" &&
      notice(
        "device",
        h("p", {}, headline, h("small", {}, say(why))),
        unusable && h("a.button", { href: "#device" }, t("device.mend")),
        state === "missing" && goVirtual,
      ),
    aboutChart && current !== "roll" && notice("chart", line(aboutChart)),
    words.length > 0 && notice("others", h("div", {}, words.map(line)), dismiss),
  ];
}

/** @param {string} id @param {string} outline @param {string} label @param {import("./dom.js").Attributes} more */
function iconSwitch(id, outline, label, more) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: outline }));
  return h("button.quiet", { id, title: label, "aria-label": label, ...more }, icon, h("span", {}, label));
}

function handSwitch() {
  const die =
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M12 12h.1M15.5 15.5h.1";
  return iconSwitch("by-hand", die, t("hand"), {
    "aria-pressed": byHand(),
    onclick: () => setByHand(!byHand()),
  });
}

function soundSwitch() {
  const onclick = () => {
    setPreference("sound", soundOn() ? "off" : "on");
    emit("sound");
  };
  const speaker = `M4 9h3l5-4v14l-5-4H4z${soundOn() ? "M16 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12" : "M16 9l5 6m0-6l-5 6"}`;
  return iconSwitch("sound", speaker, t(soundOn() ? "sound.on" : "sound.off"), { onclick });
}

function languageSwitch() {
  const next = language === "ja" ? "en" : "ja";
  const toggle = () => {
    setLanguage(next);
    emit("language", next);
  };
  return h("button.quiet", { onclick: toggle, lang: next, id: "language" }, t("otherLanguage"));
}
