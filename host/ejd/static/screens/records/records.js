// The records view: backup, import, one game as a file, and the export.

import { get, latest, on, post, save } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { dropDown } from "../../lib/drop-down.js";
import { language, say } from "../../lib/i18n.js";
import { backupPath, filePicker, importFile } from "./files.js";
import { t } from "./strings.js";

/**
 * @typedef {import("../../lib/events.js").Words} Words
 * @typedef {import("./files.js").Imported} Imported
 * @typedef {{number: number, began_at: string, copy_words?: Words, title?: Words}} Game
 */

const DOUBLE_TAP_MS = 1200;

/** The last import's reports. They survive a change of tab or language, so that conflicts stay in view.
 * @type {Imported[]} */
let reports = [];

/** @param {Imported} imported */
function report({ game, summary, details, conflicts }) {
  const open = async () => {
    if (await post(`/api/games/${game}/resume`)) location.hash = "#games";
  };
  return h(
    ".report",
    {},
    h("p.summary", {}, say(summary)),
    details.map((words) => h("p", {}, say(words))),
    conflicts.length > 0 && [h("h3", {}, t("import.differences")), warnings(conflicts)],
    game && h(".buttons", {}, h("button", { onclick: open }, t("resume", { number: game }))),
  );
}

/** @param {Words[]} all */
function warnings(all) {
  return h(
    "ul.warnings",
    {},
    all.map((words) => h("li", {}, say(words))),
  );
}

/** @param {string} key @param {...unknown} children */
function card(key, ...children) {
  return h("section.card", { key }, h("h2", {}, t(key)), h("p", {}, t(`${key}.help`)), children);
}

/** @param {HTMLElement} root */
function mount(root) {
  /** @type {{contents: Words, left_out: Words[], last_backup: Words[], notices: Words[]} | null} */
  let held = null;
  /** @type {Game[]} */
  let games = [];
  /** @type {Record<string, string>} */
  const chosen = { toSend: "", game: "", since: "" };
  /** @type {Set<string>} */
  const working = new Set();
  let withSecrets = false;
  let dragging = false;
  let mounted = true;

  /** A large file takes seconds, and a second tap meanwhile must not make a second file.
   * @param {string} key @param {() => Promise<unknown>} work */
  async function once(key, work, atLeastMs = DOUBLE_TAP_MS) {
    if (working.has(key)) return;
    working.add(key);
    draw();
    await Promise.allSettled([work(), new Promise((done) => setTimeout(done, atLeastMs))]);
    working.delete(key);
    draw();
  }

  /** @param {string} selector @param {string} key @param {() => string} path */
  function saver(selector, key, path) {
    const onclick = () => once(key, () => save(path()).then(load));
    return h(selector, { onclick, "aria-busy": working.has(key) }, t(key));
  }

  /** @param {File[]} files */
  function take(files) {
    const work = async () => {
      reports = [];
      for (const file of files) {
        const imported = await importFile(file);
        if (imported) reports.push(imported);
      }
    };
    if (files.length) once("import", work, 0);
  }

  /** @param {string} field */
  const remember = (field) => (/** @type {Event} */ event) => {
    chosen[field] = /** @type {HTMLInputElement} */ (event.target).value;
  };

  const gameToSend = () => chosen.toSend || String(latest.game?.number ?? games[0].number);

  /** @param {string} field @param {string} selected @param {string} label @param {string} [none] */
  function gamePicker(field, selected, label, none) {
    const options = games.map(({ number, began_at, copy_words, title }) => {
      const words = [number, copy_words && say(copy_words), title ? say(title) : "?", began_at];
      const attributes = { value: number, selected: selected === String(number) };
      return h("option", attributes, words.filter(Boolean).join(" · "));
    });
    const first = none && h("option", { value: "" }, none);
    return h("label", {}, h("span", {}, label), dropDown({ onchange: remember(field) }, first, options));
  }

  /** The games that a backup leaves out, and the choice to include them. @param {Words[]} leftOut */
  function secretGames(leftOut) {
    const onchange = () => {
      withSecrets = !withSecrets;
      draw();
    };
    const box = h("input", { type: "checkbox", checked: withSecrets, onchange });
    return h(
      ".secret-games",
      { key: "secret games" },
      !withSecrets && warnings(leftOut),
      h("label.choice", { key: "choice" }, box, t("backup.secrets")),
    );
  }

  function draw() {
    if (!held || !mounted) return;
    const busy = working.has("import");
    const exportAs = (/** @type {string} */ format) => () => {
      // Midnight by this screen's clock, which the laptop's may not share.
      const since = chosen.since && new Date(`${chosen.since}T00:00`).toISOString();
      return `/api/records/export?${new URLSearchParams({ format, language, game: chosen.game, since })}`;
    };
    const date = h("input", { type: "date", max: "9999-12-31", onchange: remember("since") });
    render(
      root,
      card(
        "backup",
        h("p.summary", {}, say(held.contents)),
        held.left_out.length > 0 && secretGames(held.left_out),
        h(
          ".buttons",
          {},
          saver("button.primary", "backup.save", () => backupPath(withSecrets)),
        ),
        h("div", { role: "alert" }, held.last_backup.length > 0 && warnings(held.last_backup)),
      ),
      card(
        "import",
        h(
          ".drop",
          { class: { dragging } },
          filePicker("button", t(busy ? "working" : "import.choose"), take, busy),
          h("span.hint", {}, t("import.drop")),
        ),
        h("div", { role: "status" }, reports.map(report)),
      ),
      card(
        "game",
        games.length === 0
          ? h("p", {}, t("game.none"))
          : [
              gamePicker("toSend", gameToSend(), t("game.which")),
              h(
                ".buttons",
                {},
                saver("button", "game.save", () => `/api/records/games/${gameToSend()}`),
              ),
            ],
      ),
      card(
        "export",
        games.length > 0 && gamePicker("game", chosen.game, t("export.which"), t("export.all")),
        h("label", { key: "since" }, h("span", {}, t("export.since")), date),
        h(
          ".buttons",
          {},
          saver("button", "csv", exportAs("csv")),
          saver("button", "jsonl", exportAs("jsonl")),
        ),
        held.notices.length > 0 && warnings(held.notices),
      ),
    );
  }

  async function load() {
    const [records, listed] = await Promise.all([get("/api/records"), get("/api/games")]);
    if (!records || !listed) return;
    [held, games] = [records, listed.kept];
    draw();
  }

  // The whole window takes the file: otherwise a drop beside the box makes the browser open the file.
  const listening = new AbortController();
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    const follow = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dragging = type === "dragover";
      if (type === "drop") take([...event.dataTransfer.files]);
      draw();
    };
    addEventListener(type, follow, { signal: listening.signal });
  }
  // The counts change with any roll, fetched or taken back, and with the open game.
  const contents = () => String([latest.table?.last?.id, latest.table?.revision, latest.game?.number]);
  let counted = contents();
  const stopImports = on("imported", load);
  const stopCounting = on(["table", "game"], () => {
    if (counted === contents()) return;
    counted = contents();
    load();
  });
  load();
  return () => {
    mounted = false;
    listening.abort();
    stopImports();
    stopCounting();
  };
}

export default { mount };
