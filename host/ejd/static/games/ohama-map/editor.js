// The scenario editor: boxes and roads on the map, the rest in forms. Drafts are stored in the browser.

import { emit } from "../../lib/api.js";
import { isDoubleTapOn } from "../../lib/debounce.js";
import { h, render } from "../../lib/dom.js";
import { errorLine } from "../../lib/fields.js";
import { say } from "../../lib/i18n.js";
import { createBoard, mount } from "../../screens/games/board.js";
import { editMap } from "../../screens/games/map-editing.js";
import { button, choices, seat } from "../../screens/games/parts.js";
import { bilingualFields, boxForm, checkbox, forms, namesOf } from "./editor-forms.js";
import { strings, t } from "./editor-strings.js";
import { boundsOf, boxOf, place, scenery } from "./land.js";
import { t as game } from "./strings.js";

/** @typedef {import("./war.js").Draft} Draft @typedef {import("./war.js").Point} Point */

const GRID = 10;
const ROOM_TO_GROW = 110;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} root @param {string | null} name null for a new scenario */
export function editor(root, name) {
  emit("title", strings.heading);
  const stop = editMap(root, "ohama", name, (session) => edit(root, session));
  return () => {
    stop();
    emit("title", null);
  };
}

/** Each box's key in the file: a generated one, such as box-4, gives way to its name. @param {Draft} draft
 * @returns {Record<string, string>} */
function readableKeys(draft) {
  const taken = new Set(Object.keys(draft.boxes));
  const renamed = Object.entries(draft.boxes).map(([key, { name }]) => {
    const slug = name
      ?.toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-");
    if (!/^box-\d+$/.test(key) || !slug || taken.has(slug)) return [key, key];
    taken.add(slug);
    return [key, slug];
  });
  return Object.fromEntries(renamed);
}

/** @param {Draft} draft */
function fieldsOf(draft) {
  const keys = readableKeys(draft);
  return {
    title: draft.title_ja,
    ...draft,
    boxes: Object.fromEntries(Object.entries(draft.boxes).map(([key, box]) => [keys[key], box])),
    roads: draft.roads.map((ends) => ends.map((end) => keys[end])),
    leaders: draft.leaders.map((leader) => ({ ...leader, box: leader.box && keys[leader.box] })),
  };
}

/** @param {HTMLElement} root @param {import("../../screens/games/map-editing.js").MapSession} session */
function edit(root, session) {
  /** @type {Omit<import("./war.js").Editing, "form" | "draft" | "set" | "changed">} */
  const definitions = session.blank;
  /** @type {Draft} */
  const draft = {
    roads: [],
    recruits: {},
    cards: [],
    rules: {},
    ...(session.resumed ?? structuredClone((session.file ?? session.blank).map)),
  };
  let tool = "boxes";
  /** @type {string | null} */
  let picked = null;

  /** @type {import("./war.js").Editing} */
  const editing = {
    ...definitions,
    form: session.form,
    draft,
    set(owner, key, value) {
      if (value || value === 0) Object.assign(owner, { [key]: value });
      else Reflect.deleteProperty(owner, key);
      editing.changed();
    },
    changed() {
      session.keep(draft, hooks);
      draw();
    },
  };
  /** @type {import("../../screens/games/map-editing.js").Editor} */
  const hooks = {
    fields: () => fieldsOf(draft),
    locate(path) {
      const box =
        path[0] === "boxes" && Object.entries(readableKeys(draft)).find(([, key]) => key === path[1]);
      return box ? path.with(1, box[0]) : path;
    },
    reveal([part, key]) {
      if (part === "boxes" && key in draft.boxes) [tool, picked] = ["boxes", String(key)];
      draw();
    },
    draw,
  };
  const snapped = (/** @type {{x: number, y: number}} */ { x, y }) =>
    /** @type {Point} */ ([x, y].map((length) => Math.round(length / GRID) * GRID));
  const board = createBoard({
    label: game("map"),
    closest: 1.4,
    onTap(point, target) {
      const key = boxOf(target);
      if (key) tap(key);
      else if (tool === "boxes") addBox(snapped(point));
    },
    onDrag(_, target) {
      const box = draft.boxes[boxOf(target) ?? ""];
      return box && { move: (point) => editing.set(box, "at", snapped(point)), end: growBounds };
    },
  });

  function land() {
    const boxes = Object.entries(draft.boxes).map(([key, box]) => {
      return [
        key,
        {
          name: namesOf(box),
          at: box.at,
          recruiting: Boolean(box.recruiting),
          city: definitions.cities.includes(key),
        },
      ];
    });
    return { boxes: Object.fromEntries(boxes), roads: draft.roads, waters: [], hills: [], ...draft.scenery };
  }

  /** The drawing area never shrinks, so that it does not shift during a drag. */
  function growBounds() {
    const wanted = boundsOf(land(), ROOM_TO_GROW);
    const [x, y] = [Math.min(bounds.x, wanted.x + ROOM_TO_GROW), Math.min(bounds.y, wanted.y + ROOM_TO_GROW)];
    const right = Math.max(bounds.x + bounds.width, wanted.x + wanted.width - ROOM_TO_GROW);
    const bottom = Math.max(bounds.y + bounds.height, wanted.y + wanted.height - ROOM_TO_GROW);
    bounds = { x, y, width: right - x, height: bottom - y };
    board.setBounds(bounds);
  }
  let bounds = boundsOf(land(), ROOM_TO_GROW);

  /** @param {Point} at */
  function addBox(at) {
    let number = Object.keys(draft.boxes).length + 1;
    while (`box-${number}` in draft.boxes) number += 1;
    picked = `box-${number}`;
    editing.set(draft.boxes, picked, { at });
    growBounds();
    if (matchMedia("(pointer: fine)").matches)
      root.querySelector(/** @type {"input"} */ ("#box-form input"))?.focus();
  }

  function addBelowTheOthers() {
    tool = "boxes";
    const { x, y, height } = boundsOf(land());
    addBox(snapped({ x: x + ROOM_TO_GROW, y: y + height + ROOM_TO_GROW }));
  }

  /** @param {string} key */
  function tap(key) {
    if (isDoubleTapOn(key)) return;
    const first = picked;
    picked = tool === "roads" && first ? null : key;
    if (picked || !first || first === key) return draw();
    const others = draft.roads.filter((ends) => !(ends.includes(first) && ends.includes(key)));
    editing.set(draft, "roads", others.length < draft.roads.length ? others : [...others, [first, key]]);
  }

  /** @param {string} key */
  function removeBox(key) {
    picked = null;
    draft.roads = draft.roads.filter((ends) => !ends.includes(key));
    for (const leader of draft.leaders) if (leader.box === key) leader.box = undefined;
    editing.set(draft.boxes, key, null);
  }

  /** @param {KeyboardEvent & {target: Element}} event */
  function onkeydown(event) {
    const [box, way] = [draft.boxes[boxOf(event.target) ?? ""], ARROWS[event.key]];
    if (!box || !way) return;
    event.preventDefault();
    editing.set(box, "at", [box.at[0] + way[0] * 2 * GRID, box.at[1] + way[1] * 2 * GRID]);
    growBounds();
  }

  function leave() {
    location.hash = "#games/ohama-map/maps";
  }

  const save = async () => (await session.save(hooks, t("saved"))) && leave();
  const discard = async () => (await session.discard(t("discard"))) && leave();

  function drawMap() {
    const shown = land();
    const places = Object.entries(shown.boxes).map(([key, box]) =>
      place(key, box, {
        holder: seat(definitions, draft.boxes[key].holder),
        look: key === picked ? "chosen" : undefined,
        label: say(box.name),
        tap,
      }),
    );
    render(board.svg, scenery(shown), places);
    const tools = ["boxes", "roads"].map((value) => ({ value, label: t(value) }));
    const choose = (/** @type {string} */ value) => {
      [tool, picked] = [value, null];
      draw();
    };
    return h(
      ".drawing",
      {},
      h(
        ".buttons",
        {},
        choices(t("tool"), tools, tool, choose),
        button(t("addBox"), addBelowTheOthers),
        h("p.hint", {}, t(`${tool}.help`)),
      ),
      h(".ohama-land", { onkeydown }, mount("ohama-drawing", board.node)),
    );
  }

  function draw() {
    const key = tool === "boxes" && picked;
    const head = [
      h("a.button.quiet", { href: "#games/ohama-map/maps" }, t("back")),
      session.isChanged ? button(t("discard"), discard, { key: "discard" }) : null,
      button(t("save"), save, { id: "save", class: { primary: true } }),
    ];
    const about = [
      bilingualFields(editing, draft, "title", 2 * definitions.limits.name),
      errorLine([...session.form, "title"]),
      h("p.hint", {}, t("either")),
      checkbox(editing, draft, "invented"),
      draft.scenery && button(t("noScenery"), () => editing.set(draft, "scenery", null)),
    ];
    const fields = h(
      ".forms",
      {},
      errorLine(session.form),
      key && boxForm(editing, key, () => removeBox(key)),
      h(".slip", { key: "about" }, about),
      forms(editing),
    );
    render(
      root,
      h(
        "section.scenario-editor",
        {},
        h("header.buttons", {}, head),
        session.notices(hooks),
        drawMap(),
        fields,
      ),
    );
  }

  draw();
  growBounds();
}
