// Two players: the cover on a shared screen, each seat's link on two screens, and requests for consent.

import { get, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { addressOf } from "../../lib/transport.js";
import { button, seat, section } from "../../screens/games/parts.js";
import { t } from "./strings.js";

/** The browser edition has no address for another screen to open. */
export const CAN_HAVE_TWO_SCREENS = addressOf("/") !== null;

/** A stored random id, which lets the referee notice when a second browser opens a seat. */
function browserName() {
  const name = preference("browser") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  setPreference("browser", name);
  return name;
}

/** @param {import("./war.js").Screen} screen */
export function createSeats(screen) {
  /** @type {Record<string, {here: string, links: {link: string, qr: string}[]}>} */
  let links = {};
  const sides = Object.keys(screen.game.sides);
  const otherThan = (/** @type {string} */ side) => screen.nameOf(sides[1 - sides.indexOf(side)]);
  const ask = (/** @type {string} */ what, body = {}) =>
    post(`/api/games/${screen.game.number}/${what}`, body);
  const watching = () => Boolean(screen.seating.taken && !screen.seating.seat);
  const vacant = () => Object.values(screen.seating.taken ?? {}).includes(false);

  async function sync() {
    const { seat: own, taken } = screen.seating;
    if (own && taken) await post("/api/seats/take", { browser: browserName() });
    if (!watching() || !vacant()) return;
    links = (await get("/api/seats/links")) ?? {};
    screen.kit.redraw();
  }

  /** @param {string} side */
  function seatCard(side) {
    const [name, link] = [screen.nameOf(side), screen.seating.taken?.[side] ? null : links[side]];
    const [first, ...others] = link?.links ?? [];
    const renew = async () => {
      await ask("seats", { side });
      await sync();
    };
    const body = link
      ? [
          first && h("img", { src: first.qr, alt: t("seats.qr", { side: name }) }),
          [first, ...others].map((it) => it && h("code", {}, it.link)),
          h("a.button", { href: link.here, target: "_blank" }, t("seats.here", { side: name })),
        ]
      : screen.seating.taken?.[side] && [h("p", {}, t("seats.taken")), button(t("seats.renew"), renew)];
    return h(
      "section.chair",
      { "data-side": seat(screen.game, side), "data-seat": side },
      h("h3", {}, name),
      body,
    );
  }

  function seatCards() {
    const local = Object.values(links).some((link) => !link.links.length);
    return [h(".chairs", {}, sides.map(seatCard)), local && h("p.hint", {}, t("seats.local"))];
  }

  /** @param {string} side */
  function cover(side) {
    const name = screen.nameOf(side);
    return h(
      ".veil.cover",
      { key: `cover ${side}`, "data-side": seat(screen.game, side) },
      h("span.crest", { "aria-hidden": true }, "密"),
      h("h2", {}, t("cover", { side: name })),
      h("p", {}, t("cover.help", { other: otherThan(side) })),
      button(t("iAm", { side: name }), () => screen.look(side), { id: "uncover", class: { primary: true } }),
    );
  }

  /** The panel that covers the map, if any. */
  function overlay() {
    const { war, game } = screen;
    if (game.result) return null;
    if (watching() && vacant())
      return h(".veil.seats", { key: "seats" }, h("h2", {}, t("seats.title")), seatCards());
    const changingHands = war.plotting && war.waiting_for.length === 1;
    return screen.shared && changingHands && !screen.viewer ? cover(war.waiting_for[0]) : null;
  }

  function request() {
    const { request: asked, seat: own } = screen.seating;
    if (!asked) return null;
    const answer = (/** @type {string} */ label, /** @type {boolean} */ agree) =>
      button(t(label), () => ask("answer", { agree, to: asked.words }), { class: { primary: agree } });
    const theirs = own !== null && !asked.agreed.includes(own);
    const awaited = sides.filter((side) => !asked.agreed.includes(side)).map(screen.nameOf);
    const asker = asked.side ? screen.nameOf(asked.side) : t("seats.host");
    const waiting = awaited.length > 1 ? t("asked.both") : t("asked", { side: awaited[0] });
    return h(
      ".request",
      { key: "request", role: "alert" },
      h("small", {}, theirs ? t("asks", { side: asker }) : waiting),
      h("p", {}, say(asked.words)),
      (own || !asked.side) &&
        h(
          ".buttons",
          {},
          theirs ? [answer("agree", true), answer("refuse", false)] : answer("withdraw", false),
        ),
    );
  }

  /** The choice of one screen or two, for the Overrule dialog. */
  function choice() {
    if (screen.seating.seat || !CAN_HAVE_TWO_SCREENS) return null;
    const change = (/** @type {string} */ what) => async () => (await ask(what)) && screen.kit.closeSheet();
    return watching()
      ? section(
          t("screens"),
          seatCards(),
          h("p.hint", {}, t("screens.help")),
          button(t("oneScreen"), change("one-screen")),
        )
      : section(t("screens"), button(t("twoScreens"), change("seats")));
  }

  return { sync, overlay, request, choice, watching };
}
