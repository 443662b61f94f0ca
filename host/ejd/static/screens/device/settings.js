// The device's settings, as a form. They are saved together, so that two parts can swap pins.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dropDown } from "../../lib/drop-down.js";
import { clearRefusals, errorLine, field, forget, marked, submit } from "../../lib/fields.js";
import { say } from "../../lib/i18n.js";
import { noDevice, trouble } from "./parts.js";
import { t } from "./strings.js";

/** What has been typed and not saved. It outlasts a change of tab or language. @type {Map<string, string>} */
const draft = new Map();
/** The device that the draft is for. @type {string | undefined} */
let deviceId;

const FORM = ["settings"];

function startAgain() {
  draft.clear();
  forget(FORM);
}

/** @param {import("./types.js").Scene} scene */
export function settingsPage({ status, catalogue, redraw }) {
  const { settings: values, saving } = status;
  if (!values) return status.device ? h("section.card", {}, t("new.waiting")) : noDevice(status);
  if (deviceId !== status.device?.id) startAgain();
  deviceId = status.device?.id;
  for (const [key, value] of draft) if (!(key in values) || value === values[key]) draft.delete(key);
  const unsaved = draft.size > 0;
  if (!unsaved) clearRefusals(FORM);

  /** @param {import("./types.js").Setting} setting */
  function control({ key, label, meaning, choices, default: usual }) {
    const value = draft.get(key) ?? values?.[key];
    const path = [...FORM, key];
    const save = (/** @type {string} */ text) => {
      draft.set(key, text);
      redraw();
    };
    const oninput = (/** @type {{target: HTMLSelectElement}} */ { target }) => save(target.value);
    const options = Object.entries(choices).map(([choice, words]) =>
      h("option", { value: choice, selected: choice === value }, say(words)),
    );
    const hints = { name: key, placeholder: usual, inputmode: /^\d+$/.test(usual) ? "numeric" : null };
    const box = options.length
      ? dropDown({ name: key, oninput, ...marked(path) }, options)
      : field(path, value, { live: true, read: (text) => ({ value: text }), save }, hints);
    return h("label", { key }, h("b", {}, say(label)), box, errorLine(path), h("span", {}, say(meaning)));
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const changes = Object.fromEntries(draft);
    const answer = unsaved && (await submit(FORM, () => post("/api/device/settings", { changes })));
    if (!answer) return;
    // In the device's spelling, a change leaves the draft once the device has it.
    for (const [key, value] of Object.entries(answer.changes)) {
      if (draft.get(key) !== changes[key]) continue;
      draft.set(key, value);
      forget([...FORM, key]);
    }
    redraw();
  }

  async function reset() {
    if (await post("/api/device/settings/reset")) startAgain();
    redraw();
  }

  const offered = catalogue.settings.filter(({ key }) => key in values);
  const state = saving?.running ? "saving" : unsaved ? "unsaved" : saving && !saving.error && "saved";
  return h(
    "form.card",
    { id: "settings", onsubmit },
    h(".fields", {}, offered.filter((setting) => !setting.is_wiring).map(control)),
    h(
      "details",
      {},
      h("summary", {}, t("settings.wiring")),
      h(".fields", {}, offered.filter((setting) => setting.is_wiring).map(control)),
    ),
    errorLine(FORM),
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
