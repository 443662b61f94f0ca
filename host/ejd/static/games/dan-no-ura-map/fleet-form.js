// The map editor's form: the map's name, the ships' bars and points, and the settings.

import { h } from "../../lib/dom.js";
import { anyText, errorLine, field, someText, wholeNumber } from "../../lib/fields.js";
import { named, say } from "../../lib/i18n.js";
import { capital, menu, NUMBER_HINTS, section } from "../../screens/games/parts.js";
import { SEATS, t } from "./strings.js";

const RANGES = { white: [1, 5], yellow: [1, 5], points: [0, 999] };

/** @param {import("../../lib/fields.js").Path} form @param {import("./types.js").Draft} draft
 * @param {import("./types.js").Blank} blank @param {() => void} changed */
export function fleetForm(form, { fields }, blank, changed) {
  /** What is typed becomes the name in both languages.
   * @param {import("../../lib/fields.js").Path} path @param {Record<string, any>} thing @param {"title" | "name"} key */
  function nameField(path, thing, key) {
    const save = (/** @type {string} */ text) => {
      thing[key] = text;
      delete thing[`${key}_ja`];
      changed();
    };
    const read = key === "title" ? someText : anyText; // a ship with no name is left out
    const hints = { maxlength: 60, "aria-label": t(`trace.${key}`) };
    return field([...path, key], named(thing, key), { live: true, read, save }, hints);
  }

  function row(/** @type {[string, import("./types.js").Row]} */ [key, ship]) {
    const path = [...form, "ships", key];
    const numbers = /** @type {const} */ (["white", "yellow", "points"]).map((column) => {
      if (key === "antoku" && column === "points") return h("td");
      const save = (/** @type {number | null} */ value) => {
        ship[column] = value;
        changed();
      };
      const [lowest, highest] = RANGES[column];
      const read = wholeNumber(lowest, highest, { optional: true });
      const hints = { ...NUMBER_HINTS, "aria-label": `${named(ship)}${t("list")}${t(`trace.${column}`)}` };
      return h("td", {}, field([...path, column], ship[column], { live: true, read, save }, hints));
    });
    const side = ship.side ?? blank.ships[key]?.side;
    const name = h("td", {}, nameField(path, ship, "name"));
    return [
      h("tr", { "data-ship": key, "data-side": side && SEATS[side] }, name, numbers),
      h("tr.errors", {}, h("td", { colspan: 4 }, errorLine(path))),
    ];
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

  const heads = ["name", "white", "yellow", "points"].map((column) =>
    h("th", { scope: "col" }, t(`trace.${column}`)),
  );
  return [
    h(
      "label",
      {},
      h("span", {}, t("trace.title")),
      nameField(form, fields, "title"),
      errorLine([...form, "title"]),
    ),
    h("table.fleet", {}, h("tr", {}, heads), Object.entries(fields.ships).map(row)),
    errorLine([...form, "ships"]),
    h("p.hint", {}, t("trace.ships")),
    section(t("settings"), blank.settings.map(setting)),
  ];
}
