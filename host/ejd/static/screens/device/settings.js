// The device's settings, as a form. They are saved together, so that two parts can swap pins.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { noDevice, trouble } from "./parts.js";
import { t } from "./strings.js";

/** What has been typed and not saved. It outlasts a change of tab or language. @type {Map<string, string>} */
const draft = new Map();
/** The changes that are being sent to the device. @type {Record<string, string>} */
let sent = {};

/** @param {import("./types.js").Scene} scene */
export function settingsPage({ status, catalogue, redraw }) {
  const { settings: values, saving } = status;
  if (!values) return status.device ? h("section.card", {}, t("new.waiting")) : noDevice(status);
  if (saving && !saving.running) {
    for (const key in saving.error ? {} : sent) if (draft.get(key) === sent[key]) draft.delete(key);
    sent = {};
  }
  const changes = Object.fromEntries(
    [...draft].filter(([key, value]) => key in values && value !== values[key]),
  );
  // A redraw skips the focused field, so update it here unless the user has typed in it.
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement && focused.name in values && !draft.has(focused.name))
    focused.value = values[focused.name];
  const unsaved = Object.keys(changes).length > 0;

  /** @param {import("./types.js").Setting} setting */
  function field({ key, label, meaning, choices, default: usual }) {
    const value = draft.get(key) ?? values?.[key];
    const oninput = (/** @type {Event} */ event) => {
      draft.set(key, /** @type {HTMLInputElement} */ (event.target).value);
      redraw();
    };
    const options = Object.entries(choices).map(([choice, words]) =>
      h("option", { value: choice, selected: choice === value }, say(words)),
    );
    const typed = {
      value,
      placeholder: usual,
      autocomplete: "off",
      inputmode: /^\d+$/.test(usual) ? "numeric" : null,
    };
    const control = options.length
      ? h("select", { name: key, oninput }, options)
      : h("input", { name: key, oninput, ...typed });
    return h("label", { key }, h("b", {}, say(label)), control, h("span", {}, say(meaning)));
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (unsaved && (await post("/api/device/settings", { changes }))) sent = changes;
  }

  async function reset() {
    if (await post("/api/device/settings/reset")) draft.clear();
    redraw();
  }

  const offered = catalogue.settings.filter(({ key }) => key in values);
  const state = saving?.running ? "saving" : unsaved ? "unsaved" : saving && !saving.error && "saved";
  return h(
    "form.card",
    { id: "settings", onsubmit },
    h(".fields", {}, offered.filter((setting) => !setting.is_wiring).map(field)),
    h(
      "details",
      {},
      h("summary", {}, t("settings.wiring")),
      h(".fields", {}, offered.filter((setting) => setting.is_wiring).map(field)),
    ),
    saving?.error && trouble(saving.error),
    h(
      ".buttons",
      { key: "buttons" },
      h("button.primary", { type: "submit", disabled: !unsaved }, t("settings.save")),
      h("button", { type: "button", onclick: reset }, t("settings.reset")),
      h("p", { role: "status" }, state && t(`settings.${state}`)),
    ),
  );
}
