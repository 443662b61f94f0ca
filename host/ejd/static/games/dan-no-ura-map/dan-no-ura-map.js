// The Battle of Dan-no-ura on its map: its card in the lobby, the game, and the pages for maps.

import { msg } from "../../lib/messages.js";
import { mapList, mapStarts } from "../../screens/games/maps.js";
import { open } from "./playing.js";
import { t } from "./strings.js";
import { tracing } from "./tracing.js";

const WHICH = { kind: "dan-no-ura", game: "dan-no-ura-map" };

export default {
  blurb: msg("A sea battle in five turns. The page knows the rules, and you need no board."),
  keeper: "dan-no-ura",
  open,
  /** @param {(extra: object) => unknown} begin */
  starts(begin) {
    const ways = [
      { label: t("play.heike"), side: "left", with: { computer: "genji" } },
      { label: t("play.genji"), side: "right", with: { computer: "heike" } },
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
