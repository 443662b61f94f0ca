// Shared by the games on a map: the lobby's start buttons, and the list of map files.

import { get, on, post, saveLink, toast } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { dropDown } from "../../lib/drop-down.js";
import { say, translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { trashList } from "../charts/trash.js";
import { mount } from "./board.js";
import { Drafts, NEW_MAP } from "./drafts.js";
import { button, choices } from "./parts.js";

/** @typedef {import("../../lib/events.js").Words} Words */
/** @typedef {{name: string, title: Words, own: boolean, error?: Words}} Listed */
/** @typedef {{kind: string, game: string}} Which `kind` is the game's name in map files, `game` its view */

export const strings = {
  computer: msg("Against the computer"),
  friend: msg("With a friend"),
  level: msg("The computer's strength"),
  greedy: msg("Easy"),
  strongest: msg("Hard"),
  map: msg("Map"),
  maps: msg("Maps"),
  manage: msg("Your own maps"),
  invented: msg("{title} (invented)"),
  create: msg("New map"),
  upload: msg("Open a map file"),
  added: msg("The map is in your list."),
  edit: msg("Edit"),
  copy: msg("Edit a copy"),
  download: msg("Save as a file"),
  delete: msg("Delete"),
  sure: msg("Delete “{title}”? You can bring it back here, and games played on it keep their copy."),
  "sure.draft": msg("Its unsaved changes will be discarded."),
  draft: msg("unsaved changes"),
  back: msg("← Games"),
};
const t = translator(strings);

/** Selects the map for the next game. @param {string} kind @param {string} name */
export const chooseMap = (kind, name) => setPreference(`map ${kind}`, name);

/** Maps with one title are told apart by their files' names. @param {Listed} map @param {Listed[]} maps */
function titleOf({ name, own, title }, maps) {
  if (!own) return t("invented", { title: say(title) });
  const isShared = maps.some((other) => other.own && other.name !== name && say(other.title) === say(title));
  return isShared ? `${say(title)} (${name})` : say(title);
}

/** @param {string} kind @param {string} name */
const draftTag = (kind, name) =>
  new Drafts(kind, name).all().length > 0 && ["\u00a0", h("span.tag", {}, t("draft"))];

/**
 * For a game's card in the lobby: a button for each way to play, on the map that was last chosen.
 * @param {Which} which
 * @param {{label: string, side?: string, with: {computer?: string, seats?: boolean}}[]} ways `with` goes into the request
 * @param {(extra: object) => unknown} begin
 */
export function mapStarts({ kind, game }, ways, begin) {
  const picker = h(".picker");
  let chosen = "practice";
  const listed = get(`/api/maps/${kind}`).then((answer) => {
    const maps = /** @type {Listed[]} */ (answer?.maps ?? []).filter(({ error }) => !error);
    chosen = maps.find(({ name }) => name === preference(`map ${kind}`))?.name ?? chosen;
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      chosen = target.value;
      chooseMap(kind, chosen);
    };
    const options = maps.map((map) =>
      h("option", { value: map.name, selected: map.name === chosen }, titleOf(map, maps)),
    );
    render(
      picker,
      maps.length > 1
        ? dropDown({ "aria-label": t("map"), onchange }, options)
        : h(
            "span",
            {},
            maps.map((map) => titleOf(map, maps)),
          ),
      h("a.button.quiet", { href: `#games/${game}/maps` }, t("manage")),
    );
  });
  const start = (/** @type {(typeof ways)[number]} */ way) => {
    const settings = () => ({ ...way.with, map: chosen, level: way.with.computer && chosenLevel(kind) });
    return button(way.label, () => listed.then(() => begin(settings())), { "data-side": way.side });
  };
  return h(
    ".map-starts",
    {},
    h(".opponent", {}, h("h4", {}, t("computer")), mount(`level-${kind}`, levelSwitch(kind))),
    h(".buttons", {}, ways.filter((way) => way.with.computer).map(start)),
    h("h4", {}, t("friend")),
    h(".buttons", {}, ways.filter((way) => !way.with.computer).map(start)),
    mount(`picker-${kind}`, picker),
  );
}

/** @param {string} kind */
const chosenLevel = (kind) => (preference(`level ${kind}`) === "computer" ? "computer" : "greedy");

/** @param {string} kind */
function levelSwitch(kind) {
  const node = h("div");
  const levels = [
    { value: "greedy", label: t("greedy") },
    { value: "computer", label: t("strongest") },
  ];
  const draw = () => render(node, choices(t("level"), levels, chosenLevel(kind), choose));
  function choose(/** @type {string} */ level) {
    setPreference(`level ${kind}`, level);
    draw();
  }
  draw();
  return node;
}

/**
 * The page at #games/GAME/maps. It links to #games/GAME/new and #games/GAME/edit/NAME.
 * @param {Element} root @param {Which} which @param {string} intro
 */
export function mapList(root, { kind, game }, intro) {
  let open = true;

  async function upload(/** @type {{target: HTMLInputElement}} */ { target }) {
    const file = target.files?.[0];
    const added = file && (await post(`/api/maps/${kind}?name=${encodeURIComponent(file.name)}`, file));
    target.value = "";
    if (!added) return;
    chooseMap(kind, added.name);
    toast(t("added"), { calm: true });
  }

  /** @param {Listed} map @param {Listed[]} maps */
  function row(map, maps) {
    const name = encodeURIComponent(map.name);
    const remove = async () => {
      const drafts = new Drafts(kind, map.name);
      const warning = drafts.all().length ? ` ${t("sure.draft")}` : "";
      const question = t("sure", { title: say(map.title) }) + warning;
      const sure = await toast(question, { calm: true, offer: t("delete") });
      if (sure && (await post(`/api/maps/${kind}/${name}/delete`))) drafts.dropAll();
    };
    return h(
      "li.card",
      { key: map.name, "data-map": map.name },
      h(
        "p",
        {},
        h("b", {}, titleOf(map, maps)),
        draftTag(kind, map.name),
        map.error && h("small", {}, say(map.error)),
      ),
      h(
        ".buttons",
        {},
        !map.error && h("a.button", { href: `#games/${game}/edit/${name}` }, t(map.own ? "edit" : "copy")),
        saveLink("a.button", `/api/maps/${kind}/${name}/file`, t("download")),
        map.own && h("button", { type: "button", onclick: remove }, t("delete")),
      ),
    );
  }

  async function draw() {
    const [answer, trash] = await Promise.all([get(`/api/maps/${kind}`), get("/api/trash")]);
    if (!answer || !open) return;
    const file = h("input.unseen", { type: "file", onchange: upload });
    render(
      root,
      h(
        "section.map-list",
        {},
        h("header", {}, h("h2", {}, t("maps")), h("a.button.quiet", { href: "#games/all" }, t("back"))),
        h("p", {}, intro),
        h(
          ".buttons",
          {},
          h("a.button.primary", { href: `#games/${game}/new` }, t("create")),
          draftTag(kind, NEW_MAP),
          h("label.button", {}, t("upload"), file),
        ),
        h(
          "ul",
          {},
          answer.maps.map((/** @type {Listed} */ map) => row(map, answer.maps)),
        ),
        trashList(trash, kind),
      ),
    );
  }

  draw();
  const stop = on("maps", draw);
  return () => {
    open = false;
    stop();
  };
}
