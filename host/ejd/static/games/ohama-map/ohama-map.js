// March of Ohama-no-miko in secret: on one screen, on two, or against the computer.

import { msg } from "../../lib/messages.js";
import { mapList, mapStarts } from "../../screens/games/maps.js";
import { editor } from "./editor.js";
import { t as editing } from "./editor-strings.js";
import { open } from "./playing.js";
import { CAN_HAVE_TWO_SCREENS } from "./seats.js";
import { t } from "./strings.js";

const WHICH = { kind: "ohama", game: "ohama-map" };

/** @type {import("../../lib/events.js").GameView} */
export default {
  blurb: msg("A war for the throne in nine turns, with secret orders. You need no board and no device."),
  keeper: "ohama",
  open,
  starts(begin) {
    const ways = [
      { label: t("start.ohama"), side: "left", with: { computer: "ohtomo" } },
      { label: t("start.ohtomo"), side: "right", with: { computer: "ohama" } },
      { label: t("start.one"), with: {} },
      ...(CAN_HAVE_TWO_SCREENS ? [{ label: t("start.two"), with: { seats: true } }] : []),
    ];
    return mapStarts(WHICH, ways, begin);
  },
  page(root, [page, name]) {
    if (page === "maps") return mapList(root, WHICH, editing("intro"));
    return editor(root, page === "edit" ? decodeURIComponent(name) : null);
  },
};
