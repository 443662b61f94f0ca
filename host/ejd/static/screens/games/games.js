// The Games tab: the list of games, or the current game. Game NAME is drawn by games/NAME/NAME.js.

import { latest, loadStyle, on, toast } from "../../lib/api.js";
import { render } from "../../lib/dom.js";
import { lobby } from "./lobby.js";
import { gameShell } from "./shell.js";
import { t } from "./strings.js";

/** @typedef {import("../../lib/events.js").GameView} GameView */

/** @type {Map<string, Promise<GameView>>} */
const views = new Map();

/** @param {string} name */
function viewOf(name) {
  const view =
    views.get(name) ??
    Promise.all([import(`../../games/${name}/${name}.js`), loadStyle(`games/${name}/${name}.css`)]).then(
      ([module]) => module.default,
    );
  views.set(name, view);
  return view;
}

/** #games shows the current game, #games/all the list, and #games/NAME/… one of that game's own pages.
 * @param {HTMLElement} root @param {string[]} path */
function mount(root, [mode, ...rest]) {
  const ownPage = /^[a-z-]+$/.test(mode ?? "") && mode !== "all";
  /** The number of the game that is drawn; null for the list. @type {number | null | undefined} */
  let shown;
  /** @type {(() => void) | null} */
  let stop = null;

  async function follow() {
    if (latest.game === undefined) return;
    const wanted = mode ? null : (latest.game?.number ?? null);
    if (wanted === shown) return;
    shown = wanted;
    stop?.();
    stop = null;
    const name = ownPage ? mode : wanted && latest.game.game;
    const view = name ? await viewOf(name).catch(() => void toast(t("noView"))) : null;
    if (wanted !== shown) return;
    render(root);
    scrollTo(0, 0);
    if (view && wanted) stop = gameShell(root, view);
    else stop = view?.page ? view.page(root, rest) : lobby(root, viewOf);
  }

  const stopFollowing = on("game", follow);
  follow();
  return () => {
    stopFollowing();
    stop?.();
    shown = undefined;
  };
}

/** @type {import("../../lib/events.js").Tab} */
export default { mount };
