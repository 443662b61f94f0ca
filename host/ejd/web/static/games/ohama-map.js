// March of Ohama-no-miko in secret: on one screen, on two, or against the computer.

import { msg } from "../messages.js";
import { mapList, mapStarts } from "./common/maps.js";
import { editor } from "./ohama-map/editor.js";
import { t as editing } from "./ohama-map/editor-strings.js";
import { CAN_HAVE_TWO_SCREENS } from "./ohama-map/seats.js";
import { open } from "./ohama-map/sitting.js";
import { t } from "./ohama-map/strings.js";

const WHICH = { kind: "ohama", game: "ohama-map" };

/** @type {import("../news.js").GameView} */
export default {
  blurb: msg(
    "The succession war of 672 on a map, refereed. Plots, cards and recruits stay hidden. Needs no board and no device.",
  ),
  open,
  starts(begin) {
    const ways = [
      { label: t("start.ohama"), with: { computer: "ohtomo" } },
      { label: t("start.ohtomo"), with: { computer: "ohama" } },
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
