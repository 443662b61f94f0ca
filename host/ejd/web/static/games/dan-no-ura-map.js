// The Battle of Dan-no-ura on its map: its card in the lobby, the game, and the pages for maps.

import { msg } from "../messages.js";
import { mapList, mapStarts } from "./common/maps.js";
import { open } from "./dan-no-ura-map/playing.js";
import { t } from "./dan-no-ura-map/strings.js";
import { tracing } from "./dan-no-ura-map/tracing.js";

const WHICH = { kind: "dan-no-ura", game: "dan-no-ura-map" };

export default {
  blurb: msg("The whole game on a sea chart, refereed, against the computer or a friend. It needs no board."),
  open,
  /** @param {(extra: object) => unknown} begin */
  starts(begin) {
    const ways = [
      { label: t("play.heike"), with: { computer: "genji" } },
      { label: t("play.genji"), with: { computer: "heike" } },
      { label: t("play.both"), with: {} },
    ];
    return mapStarts(WHICH, ways, begin);
  },
  /** @param {HTMLElement} root @param {string[]} rest */
  page(root, [what, name]) {
    if (what === "maps") return mapList(root, WHICH, t("maps.intro"));
    return tracing(root, WHICH, what === "edit" ? decodeURIComponent(name) : null);
  },
};
