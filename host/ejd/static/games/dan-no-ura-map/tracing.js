// The map editor, where an owner traces the real board. An unsaved draft is stored in the browser.

import { toast } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { errorLine, field, wholeNumber } from "../../lib/fields.js";
import { say } from "../../lib/i18n.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { editMap } from "../../screens/games/map-editing.js";
import { button, choices, section } from "../../screens/games/parts.js";
import { createCanvas, readPhoto, SIGNS } from "./canvas.js";
import { draftOf, fieldsOf, newDraft, resized } from "./draft.js";
import { fleetForm } from "./fleet-form.js";
import { FORCES, t } from "./strings.js";

/** @typedef {import("./types.js").Draft} Draft */
/** @typedef {{target: HTMLInputElement}} Typed */

const STEP = { align: 1, paint: 2, ships: 3 };
const HOURS = [12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

/** @param {HTMLElement} root @param {import("../../screens/games/maps.js").Which} which @param {string | null} name */
export function tracing(root, which, name) {
  return editMap(root, which.kind, name, (session) => edit(root, which.game, session));
}

/** The step that has a box, by the start of its path. @param {unknown} part */
function stepOf(part) {
  if (part === "size") return STEP.align;
  return part === "board" || part === "tide" ? STEP.paint : STEP.ships;
}

/** @param {HTMLElement} root @param {string} game
 * @param {import("../../screens/games/map-editing.js").MapSession} session */
function edit(root, game, session) {
  const { name, file, form, drafts } = session;
  /** @type {import("./types.js").Blank} */
  const blank = session.blank;
  /** @type {Draft} */
  let draft = session.resumed ?? (file ? draftOf(file.map) : newDraft(t("trace.untitled"), blank));
  /** @type {import("./canvas.js").Photo | null} */
  let photo = JSON.parse((session.resumed && preference(drafts.photoKey)) || "null");
  let step = name ? STEP.paint : STEP.align;
  /** @type {string | number} */
  let brush = "#"; // a sign, an hour of the tide, or "pan"
  /** @type {Pick<Draft, "signs" | "tide">[]} */
  const undoStack = [];
  let strokeBegun = false;

  /** @type {import("../../screens/games/map-editing.js").Editor} */
  const editor = {
    fields: () => fieldsOf(draft),
    // A ship with no name is missing from the file.
    locate: (path) => (path[0] === "ships" && path.length === 2 ? [...path, "name"] : path),
    reveal([part]) {
      step = stepOf(part);
      draw();
    },
    draw,
  };

  const canvas = createCanvas({
    draft: () => draft,
    mode: () => (step === STEP.align ? "corners" : step === STEP.paint && brush !== "pan" ? "paint" : "pan"),
    paint([column, row], first) {
      /** @type {(string | number)[]} */
      const line = (typeof brush === "number" ? draft.tide : draft.signs)[row];
      strokeBegun &&= !first;
      if (line[column] === brush) return;
      if (!strokeBegun) pushUndo();
      strokeBegun = true;
      line[column] = brush;
      changed();
    },
    changed,
  });
  canvas.setPhoto(photo);

  const pushUndo = () => undoStack.push(structuredClone({ signs: draft.signs, tide: draft.tide }));

  function changed() {
    session.keep(draft, editor);
    draw();
  }

  /** @param {Partial<Draft> | undefined} change */
  function update(change) {
    draft = { ...draft, ...change };
    changed();
  }

  async function save() {
    if (await session.save(editor, t("trace.saved"))) location.hash = "#games/all";
  }

  async function discard() {
    if (await session.discard(t("trace.discard"))) location.hash = `#games/${game}/maps`;
  }

  function usePhoto(/** @type {typeof photo} */ chosen) {
    photo = chosen;
    setPreference(drafts.photoKey, JSON.stringify(photo));
    draft.corners = null;
    canvas.setPhoto(photo);
    changed();
  }

  function alignTools() {
    const onchange = async (/** @type {Typed} */ { target }) => {
      const file = target.files?.[0];
      const chosen = file && (await readPhoto(file));
      target.value = "";
      if (typeof chosen === "string") toast(t(chosen));
      else if (chosen) usePhoto(chosen);
    };
    const size = [draft.signs[0].length, draft.signs.length];
    const count = (/** @type {string} */ key, /** @type {number} */ index) => {
      const save = (/** @type {number} */ typed) => {
        const [columns, rows] = [draft.signs[0].length, draft.signs.length].with(index, typed);
        pushUndo();
        update(resized(draft, columns, rows));
      };
      const path = [...form, "size", index];
      const box = field(
        path,
        size[index],
        { read: wholeNumber(2, blank.largest), save },
        { inputmode: "numeric" },
      );
      return h("label", {}, h("span", {}, t(key)), box, errorLine(path));
    };
    const layouts = ["rows", "columns"].map((value) => ({ value, label: t(`trace.${value}`) }));
    return [
      h(
        ".buttons",
        {},
        h(
          "label.button",
          { class: { primary: !photo } },
          t("trace.photo"),
          h("input.unseen", { type: "file", accept: "image/*", onchange }),
        ),
        photo && button(t("trace.noPhoto"), () => usePhoto(null)),
      ),
      h("p.hint", {}, t("trace.private")),
      photo && h("p", {}, t("trace.lineUp")),
      h(".pair", {}, ["trace.across", "trace.down"].map(count)),
      section(
        t("trace.layout"),
        choices(t("trace.layout"), layouts, draft.grid, (/** @type {any} */ grid) => update({ grid })),
      ),
    ];
  }

  /** The first tide chosen fills every hex. That is no stroke, so undoing one leaves it. @param {number} first */
  function fillTide(first) {
    const filled = (/** @type {number[][]} */ tide) => tide.map((row) => row.map((hour) => hour || first));
    for (const earlier of undoStack) earlier.tide = filled(earlier.tide);
    update({ tide: filled(draft.tide) });
  }

  function paintTools() {
    const tool = (/** @type {string | number} */ value, /** @type {any} */ label, attributes = {}) => {
      const onclick = () => {
        brush = value;
        if (typeof value === "number") fillTide(value);
        else draw();
      };
      return button(label, onclick, { "aria-pressed": brush === value, "data-brush": value, ...attributes });
    };
    const signs = SIGNS.map((sign) => tool(sign, [h("i", { "data-sign": sign }), t(`sign.${sign}`)]));
    const hours = HOURS.map((hour) =>
      tool(hour, h("span", { style: { rotate: `${hour * 30}deg` } }, "↑"), {
        "aria-label": t("trace.hour", { hour }),
      }),
    );
    const everywhere = () => {
      pushUndo();
      update({ tide: draft.tide.map((row) => row.map(() => Number(brush))) });
    };
    const marked = (/** @type {string} */ wanted) =>
      draft.signs.flat().filter((sign) => wanted.includes(sign)).length;
    const counts = FORCES.map((side) => {
      const [ships, heads] = side === "heike" ? [marked("hHA"), marked("H")] : [marked("gG"), marked("G")];
      const [size, { formations }] = [blank.sizes[side], blank];
      const done = ships === size && heads === formations;
      return h(
        "li",
        { class: { done } },
        t("trace.count", { side: say(blank.words[side]), ships, size, heads, formations }),
      );
    });
    return [
      h(
        ".brushes",
        { role: "group", "aria-label": t("trace.brush") },
        signs,
        tool("pan", t("trace.pan")),
        button(t("trace.undo"), undoStack.length > 0 && (() => update(undoStack.pop())), {
          "data-repeatable": true,
        }),
      ),
      h("ul.counts", {}, counts),
      errorLine([...form, "board"]),
      section(
        t("trace.tide"),
        h(".hours", {}, hours),
        errorLine([...form, "tide"]),
        button(t("trace.everywhere"), typeof brush === "number" && everywhere),
      ),
      h("p.hint", {}, t("trace.paint")),
    ];
  }

  function draw() {
    const steps = Object.values(STEP).map((value) => ({ value, label: t(`trace.${value}`) }));
    const go = (/** @type {number} */ to) => {
      step = to;
      draw();
    };
    const tools =
      step === STEP.align
        ? alignTools()
        : step === STEP.paint
          ? paintTools()
          : fleetForm(form, draft, blank, changed);
    render(
      root,
      session.notices(editor),
      h(
        "section.tracing",
        { "data-step": step },
        choices(t("trace.steps"), steps, step, go),
        canvas.draw(),
        h(".kit", { key: step }, tools, errorLine(form)),
        h(
          ".buttons",
          {},
          button(t("trace.save"), save, { class: { primary: step === STEP.ships } }),
          button(t("trace.discard"), discard),
        ),
      ),
    );
  }

  draw();
}
