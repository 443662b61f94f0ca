// The editor's controls. Each edits one field of one chart, and saves it at once, or when its box is left.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { anyText, enterText, errorLine, field, forget, isEnter, someText, submit } from "../../lib/fields.js";

/** @typedef {import("./chart.js").Place} Place */
/** @typedef {import("../../lib/dom.js").Attributes} Attributes */

export class Form {
  /** @param {import("./chart.js").Chart} chart @param {Place | undefined} asked */
  constructor(chart, asked) {
    this.chart = chart;
    this.asked = JSON.stringify(asked);
    this.path = ["chart", chart.id];
  }

  /** @param {string} action @param {object} values */
  send(action, values) {
    const { id, revision } = this.chart;
    return post(`/api/chart/${action}`, { chart: id, revision, ...values });
  }

  /** @param {Place} place @param {unknown} value */
  enter(place, value) {
    return submit(this.path, () => this.send("enter", { place, value }));
  }

  /** The place for the errors of the boxes under `place`. @param {Place} place */
  errors(place) {
    return errorLine([...this.path, ...place]);
  }

  /** @param {Place} place */
  forget(place) {
    forget([...this.path, ...place]);
  }

  /** @param {Place} place */
  asks(place) {
    return JSON.stringify(place) === this.asked;
  }

  /** A box of text, which may be emptied only if it is `optional`.
   * @param {Place} place @param {string} value @param {Attributes} attributes */
  text(place, value, { optional = false, ...attributes } = {}) {
    return this.#box(place, value, optional ? anyText : someText, { maxlength: 60, ...attributes });
  }

  /** @param {Place} place @param {number | null} value @param {Attributes} attributes */
  number(place, value, attributes) {
    // Not type=number: it silently drops full-width digits.
    return this.#box(place, value, numberOrText, { maxlength: 6, placeholder: "?", ...attributes });
  }

  /** @param {Place} place @param {string | null} value @param {boolean} checked @param {...unknown} label */
  choice(place, value, checked, ...label) {
    const onchange = () => this.enter(place, value);
    const radio = h("input", { type: "radio", name: JSON.stringify(place), checked, onchange });
    return h("label.choice", {}, radio, h("div", {}, label));
  }

  /** @param {Place} place @param {string | number | null} stored
   * @param {import("../../lib/fields.js").Behaviour["read"]} read @param {Attributes} attributes */
  #box(place, stored, read, attributes) {
    const save = (/** @type {unknown} */ value) =>
      this.send("enter", { place, value: value === "" ? null : value });
    const shared = {
      key: JSON.stringify(place),
      class: { asked: this.asks(place) },
      autocapitalize: "off",
      enterkeyhint: "next",
      onkeydown: moveOnAtEnter,
    };
    return field([...this.path, ...place], stored, { read, save }, { ...shared, ...attributes });
  }
}

/** The application checks the value, and says what is wrong with one that is no number. @param {string} text */
function numberOrText(text) {
  const typed = text
    .normalize("NFKC")
    .trim()
    .replace(/^[−ー]/, "-");
  return { value: /^[+-]?\d+(\.\d+)?$/.test(typed) ? Number(typed) : typed };
}

/** Enter goes to the row's next empty box, so a phone's keyboard stays up. @param {KeyboardEvent} event */
function moveOnAtEnter(event) {
  if (!isEnter(event)) return;
  const box = /** @type {HTMLInputElement} */ (event.target);
  const boxes = [...(box.closest(".entry")?.querySelectorAll("input:not([type=radio])") ?? [])].filter(
    (found) => found instanceof HTMLInputElement,
  );
  const at = boxes.indexOf(box);
  if (!box.value && box.hasAttribute("data-ditto") && boxes[at - 1].value) {
    enterText(box, boxes[at - 1].value);
  }
  // Once one army has a bonus at a lamp, skip the other army's box for that lamp.
  const { lamp } = box.dataset;
  const isSettled = (/** @type {HTMLInputElement} */ next) =>
    lamp !== undefined && next.dataset.lamp === lamp && !["", "0"].includes(box.value);
  const next = boxes.slice(at + 1).find((later) => !later.value && !isSettled(later));
  if (next && !next.hasAttribute("data-spare")) next.focus();
  else box.blur();
}
