// The map editor's form: the map's name, the ships' bars and points, and the settings.

import { h } from "../../lib/dom.js";
import { named, say } from "../../lib/i18n.js";
import { capital, menu, numberField, section } from "../../screens/games/parts.js";
import { SEATS, t } from "./strings.js";

const MAXIMUM = { white: 5, yellow: 5, points: 999 };

/** @param {import("./types.js").Draft} draft @param {import("./types.js").Blank} blank @param {() => void} changed */
export function fleetForm({ fields }, blank, changed) {
  /** What is typed becomes the name in both languages. @param {Record<string, any>} thing @param {string} field */
  function nameField(thing, field, /** @type {string} */ label) {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      thing[field] = target.value.trim();
      delete thing[`${field}_ja`];
      changed();
    };
    return h("input", {
      value: named(thing, field),
      maxlength: 60,
      autocomplete: "off",
      "aria-label": label,
      onchange,
    });
  }

  function row(/** @type {[string, import("./types.js").Row]} */ [key, ship]) {
    const numbers = /** @type {const} */ (["white", "yellow", "points"]).map((field) => {
      const change = (/** @type {number | null} */ value) => {
        ship[field] = value;
        changed();
      };
      const label = `${named(ship)}${t("list")}${t(`trace.${field}`)}`;
      const needed = !(key === "antoku" && field === "points");
      return h("td", {}, needed && numberField(label, ship[field] ?? null, MAXIMUM[field], change));
    });
    const side = ship.side ?? blank.ships[key]?.side;
    return h(
      "tr",
      { "data-ship": key, "data-side": side && SEATS[side] },
      h("td", {}, nameField(ship, "name", t("trace.name"))),
      numbers,
    );
  }

  function setting(/** @type {import("./types.js").Setting} */ { rule, topic, choices }) {
    const options = Object.entries(choices).map(([value, words]) => ({ value, label: capital(say(words)) }));
    const unknown = { value: "", label: t("trace.assumed", { rule: say(Object.values(choices)[0]) }) };
    return menu(
      say(topic),
      [unknown, ...options],
      fields.rules[rule] ?? "",
      (/** @type {string} */ choice) => {
        if (choice) fields.rules[rule] = choice;
        else delete fields.rules[rule];
        changed();
      },
    );
  }

  const heads = ["name", "white", "yellow", "points"].map((field) =>
    h("th", { scope: "col" }, t(`trace.${field}`)),
  );
  return [
    h("label", {}, h("span", {}, t("trace.title")), nameField(fields, "title", t("trace.title"))),
    h("table.fleet", {}, h("tr", {}, heads), Object.entries(fields.ships).map(row)),
    h("p.hint", {}, t("trace.ships")),
    section(t("settings"), blank.settings.map(setting)),
  ];
}
