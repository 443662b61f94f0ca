// The deleted and replaced charts, or maps of one game, each with a button that brings it back.

import { post, toast } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { t } from "./strings.js";

/** @typedef {{number: number, name: string, game: string | null, when: string}} Trashed */

/** `game` is null for charts. @param {Trashed[] | null} trash @param {string | null} game */
export function trashList(trash, game) {
  const items = (trash ?? []).filter((item) => item.game === game);
  return (
    items.length > 0 &&
    h("section.card.trash", { key: "trash" }, h("h3", {}, t("trash")), h("ul", {}, items.map(row)))
  );
}

/** @param {Trashed} item */
function row({ number, name, when }) {
  const onclick = async () => {
    const restored = await post("/api/trash/restore", { number });
    if (restored) toast(t("restored", { name: restored.name }), { calm: true });
  };
  const action = t("restore");
  return h(
    "li",
    { key: number },
    h("span", {}, h("b", {}, name), h("small", {}, when)),
    h("button", { type: "button", onclick, "aria-label": t("actOn", { action, name }) }, action),
  );
}
