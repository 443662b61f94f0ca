// The frame around every game: undo, the next step, the result, the log, and the players' rulings.

import { ask, emit, latest, on, post } from "../../lib/api.js";
import { announce, h, render } from "../../lib/dom.js";
import { say, t as shared } from "../../lib/i18n.js";
import { present } from "../../lib/presence.js";
import { editAddress } from "../charts/address.js";
import { readout } from "../combat/readout.js";
import { announcement, gameLog } from "./log.js";
import { button, playerNames, seat, section, tags } from "./parts.js";
import { reportButton } from "./report.js";
import { strings, t } from "./strings.js";

/** @param {HTMLElement} root @param {import("../../lib/events.js").GameView} gameView */
export function gameShell(root, gameView) {
  /** @type {import("../../lib/events.js").Game} */
  let game = latest.game;
  /** The open dialog's contents. @type {import("../../lib/events.js").Sheet | null} */
  let sheet = null;
  let isSendingNote = false;

  const path = (/** @type {string} */ what) => `/api/games/${game.number}/${what}`;
  /** @type {import("../../lib/events.js").Kit} */
  const kit = {
    get game() {
      return game;
    },
    get state() {
      return game.state;
    },
    redraw: draw,
    send: (event) => post(path("events"), { event, revision: game.revision }),
    preview: (event) => ask(path("preview"), { event }),
    declare: (declared) => post(path("declare"), { declared }),
    useSpareRoll: () =>
      post(path("use-roll"), { declared: game.declared, roll: game.spare?.id, revision: game.revision }),
    openSheet(contents) {
      sheet = contents;
      draw();
      dialogElement()?.showModal();
    },
    closeSheet: () => dialogElement()?.close(),
  };
  const view = gameView.open(kit);

  const dialogElement = () => /** @type {HTMLDialogElement | null} */ (root.querySelector("#sheet"));

  function undoButton() {
    const undo = game.last && (() => kit.send({ type: "undo" }));
    const title = game.undo && say(game.undo);
    const label = [h("span", { "aria-hidden": true }, "↶ "), t("undo")];
    return button(label, undo, { id: "undo", title, "aria-keyshortcuts": "Control+Z" });
  }

  /** @param {{label: string, go: unknown, due?: boolean}} next */
  function nextButton({ label, go, due = true }) {
    const text = [label, h("span", { "aria-hidden": true }, "\u00a0→")];
    return button(text, !game.result && go, {
      id: "next",
      class: { primary: due },
      "aria-keyshortcuts": "N",
    });
  }

  function resultButtons() {
    return game.results.map(({ winner, headline }) =>
      button(say(headline), async () => (await kit.send({ type: "result", winner })) && kit.closeSheet()),
    );
  }

  /** @param {import("../../lib/events.js").Result} result */
  function ending({ winner, headline, why, marks, settled, final }) {
    return readout("result", {
      side: seat(game, winner),
      over: [say(why), tags(marks)],
      headline: say(headline),
      body: game.last?.roll && h("p", {}, say(game.last.lines[0].words)),
      buttons: [
        settled
          ? [
              reportButton(game.number, { primary: true }),
              h("a.button.plain", { href: "#games/all" }, t("another")),
            ]
          : resultButtons(),
        !final && button(t("playOn"), () => kit.send({ type: "play-on" })),
      ],
    });
  }

  function rulings() {
    const body = [
      h("p.hint", {}, t("rulings.help")),
      view.draw().rulings?.(),
      game.chart && h(".buttons", {}, h("a.button", { href: editAddress(game.chart.id) }, t("chart.edit"))),
      section(t("endNow"), h(".buttons", {}, resultButtons())),
      section(t("players"), playerNames(kit)),
    ];
    return { title: t("rulings"), body };
  }

  function note() {
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const text = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("text");
      if (isSendingNote) return;
      isSendingNote = true;
      if (await kit.send({ type: "note", text })) kit.closeSheet();
      isSendingNote = false;
    };
    const input = h("input", {
      name: "text",
      maxlength: 500,
      required: true,
      autofocus: true,
      autocomplete: "off",
    });
    const label = h("label", {}, h("span", {}, t("note.help")), input);
    return {
      title: t("note"),
      body: h("form.part", { onsubmit }, label, h("button.primary", {}, t("note.add"))),
    };
  }

  function dialog() {
    const { title, body } = sheet?.() ?? {};
    const onclose = () => {
      if (dialogElement()?.open) return; // It has been opened again since.
      sheet = null;
      draw();
    };
    const head = h(
      "header",
      {},
      h("h2", { id: "sheet-title" }, title),
      button(shared("close"), kit.closeSheet),
    );
    return h(
      "dialog.sheet",
      { id: "sheet", "aria-labelledby": "sheet-title", onclose },
      sheet && [head, body],
    );
  }

  function tools() {
    const { spare } = game;
    const quiet = { class: { quiet: true } };
    return h(
      ".tools",
      { id: "tools" },
      spare?.by_hand &&
        button(shared("hand.takeBack", spare), () => post(`/api/rolls/${spare.id}/take-back`), {
          ...quiet,
          key: "take back",
        }),
      button(t("rulings"), () => kit.openSheet(rulings), { ...quiet, id: "overrule" }),
      button(t("note"), () => kit.openSheet(note), { ...quiet, id: "note" }),
      reportButton(game.number, quiet.class),
      h("a.button.quiet", { href: "#games/all" }, t("all")),
    );
  }

  function draw() {
    const parts = view.draw();
    render(
      root,
      h(
        "section.game-shell",
        { "data-game": game.game, "data-revision": game.revision },
        h("h2.unseen", {}, say(game.stage)),
        h(
          ".strip",
          {},
          parts.track,
          h(".steps", { key: "steps" }, undoButton(), parts.next && nextButton(parts.next)),
        ),
        h(".board", {}, parts.board),
        h(
          ".aside",
          {},
          game.result ? ending(game.result) : parts.readout,
          h(".reading", { key: "reading", tabindex: 0 }, !game.result && parts.help, gameLog(game)),
          tools(),
        ),
        dialog(),
      ),
    );
    const numbered = strings.numbered.map(
      (form, index) => form.replace("{number}", `${game.number}`) + game.title[index],
    );
    if (String(numbered) !== String(latest.title)) emit("title", numbered);
  }

  function follow() {
    if (latest.game?.number !== game.number) return; // the view is about to be replaced
    const before = game;
    game = latest.game;
    if (game.revision !== before.revision) announce(announcement(before, game));
    view.changed?.(before);
    draw();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (typing || event.repeat || event.altKey || event.shiftKey || document.querySelector("dialog:modal"))
      return;
    const command = event.ctrlKey || event.metaKey;
    const id = command ? event.key === "z" && "undo" : event.key === "n" && "next";
    if (!id) return;
    event.preventDefault();
    document.getElementById(id)?.click();
  }

  draw();
  addEventListener("keydown", onKey);
  const stop = on(["game", "chart", "table", "hand", "device"], follow);
  const stopPresenting = present("game");
  return () => {
    stopPresenting();
    stop();
    view.close?.();
    emit("title", null);
    removeEventListener("keydown", onKey);
  };
}
