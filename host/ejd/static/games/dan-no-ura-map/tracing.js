// The map editor, where an owner traces the real board. An unsaved draft is stored in the browser.

import { get, post, toast } from "../../lib/api.js";
import { h, render } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { preference, setPreference } from "../../lib/preferences.js";
import { chooseMap } from "../../screens/games/maps.js";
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
  let open = true;
  const map = name && get(`/api/maps/${which.kind}/${encodeURIComponent(name)}`);
  Promise.all([get(`/api/blank-maps/${which.kind}`), map]).then(([blank, found]) => {
    if (!open || !blank || (name && !found)) return;
    const saved = found ? draftOf(found.map) : newDraft(t("trace.untitled"), blank);
    edit(root, which, name, blank, saved);
  });
  return () => {
    open = false;
  };
}

/**
 * @param {HTMLElement} root @param {import("../../screens/games/maps.js").Which} which @param {string | null} name
 * @param {import("./types.js").Blank} blank @param {Draft} saved
 */
function edit(root, { kind, game }, name, blank, saved) {
  const [draftKey, photoKey] = ["draft 1", "photo 1"].map((what) => `${what} ${kind} ${name ?? ""}`);
  /** @type {Draft} */
  let draft = JSON.parse(preference(draftKey) || "null") ?? saved;
  /** @type {import("./canvas.js").Photo | null} */
  let photo = JSON.parse(preference(photoKey) || "null");
  let step = name ? STEP.paint : STEP.align;
  /** @type {string | number} */
  let brush = "#"; // a sign, an hour of the tide, or "pan"
  /** @type {Pick<Draft, "signs" | "tide">[]} */
  const undoStack = [];
  let strokeBegun = false;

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
    setPreference(draftKey, JSON.stringify(draft));
    draw();
  }

  /** @param {Partial<Draft> | undefined} change */
  function update(change) {
    draft = { ...draft, ...change };
    changed();
  }

  function leave(/** @type {string} */ to) {
    for (const key of [draftKey, photoKey]) setPreference(key, "");
    location.hash = to;
  }

  async function save() {
    const answer = await post(`/api/maps/${kind}/${encodeURIComponent(name ?? "practice")}`, {
      map: fieldsOf(draft),
    });
    if (!answer) return;
    chooseMap(kind, answer.name);
    leave("#games/all");
    toast(t("trace.saved"), { calm: true });
  }

  async function discard() {
    const sure =
      !preference(draftKey) || (await toast(t("trace.sure"), { calm: true, offer: t("trace.discard") }));
    if (sure) leave(`#games/${game}/maps`);
  }

  function usePhoto(/** @type {typeof photo} */ chosen) {
    photo = chosen;
    setPreference(photoKey, JSON.stringify(photo));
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
      const onchange = (/** @type {Typed} */ { target }) => {
        const typed = Number(target.value.normalize("NFKC"));
        if (Number.isInteger(typed) && typed >= 2 && typed <= blank.largest) {
          const [columns, rows] = [draft.signs[0].length, draft.signs.length].with(index, typed);
          pushUndo();
          return update(resized(draft, columns, rows));
        }
        target.value = target.defaultValue;
        toast(t("trace.size", blank));
      };
      return h(
        "label",
        {},
        h("span", {}, t(key)),
        h("input", { value: size[index], inputmode: "numeric", onchange }),
      );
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

  function paintTools() {
    const tool = (/** @type {string | number} */ value, /** @type {any} */ label, attributes = {}) => {
      const onclick = () => {
        brush = value;
        // The first tide chosen fills every hex. Later ones are painted with the brush.
        if (typeof value === "number")
          update({ tide: draft.tide.map((row) => row.map((hour) => hour || value)) });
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
      section(
        t("trace.tide"),
        h(".hours", {}, hours),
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
          : fleetForm(draft, blank, changed);
    render(
      root,
      h(
        "section.tracing",
        { "data-step": step },
        choices(t("trace.steps"), steps, step, go),
        canvas.draw(),
        h(".kit", { key: step }, tools),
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
