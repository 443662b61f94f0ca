// The editor's controls. Each edits one field of one chart, and saves it when it changes.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";

/** @typedef {import("./chart.js").Place} Place */
/** @typedef {import("../../lib/dom.js").Attributes} Attributes */

export class Form {
  /** @param {import("./chart.js").Chart} chart @param {Place | undefined} asked */
  constructor(chart, asked) {
    this.chart = chart;
    this.asked = JSON.stringify(asked);
  }

  /** @param {string} action @param {object} values */
  send(action, values) {
    const { id, revision } = this.chart;
    return post(`/api/chart/${action}`, { chart: id, revision, ...values });
  }

  /** @param {Place} place @param {unknown} value */
  enter(place, value) {
    return this.send("enter", { place, value });
  }

  /** @param {Place} place */
  asks(place) {
    return JSON.stringify(place) === this.asked;
  }

  /** A box of text. Emptied, it goes back to what it was, unless it is `optional`.
   * @param {Place} place @param {string} value @param {Attributes} attributes */
  text(place, value, { optional = false, ...attributes } = {}) {
    return this.#box(place, { value, maxlength: 60, ...attributes }, (box) => {
      if (box.value.trim() || optional) this.enter(place, box.value.trim() || null);
      else box.value = box.defaultValue;
    });
  }

  /** @param {Place} place @param {number | null} value @param {Attributes} attributes */
  number(place, value, attributes) {
    // Not type=number: it silently drops full-width digits. The application checks the value.
    return this.#box(place, { value: value ?? "", maxlength: 6, placeholder: "?", ...attributes }, (box) => {
      const typed = box.value
        .normalize("NFKC")
        .replace(/^[−ー]/, "-")
        .trim();
      this.enter(place, /^[+-]?\d+(\.\d+)?$/.test(typed) ? Number(typed) : typed || null);
    });
  }

  /** @param {Place} place @param {string | null} value @param {boolean} checked @param {...unknown} label */
  choice(place, value, checked, ...label) {
    const onchange = () => this.enter(place, value);
    const radio = h("input", { type: "radio", name: JSON.stringify(place), checked, onchange });
    return h("label.choice", {}, radio, h("div", {}, label));
  }

  /** @param {Place} place @param {Attributes} attributes @param {(box: HTMLInputElement) => void} save */
  #box(place, attributes, save) {
    return h("input", {
      key: JSON.stringify(place),
      class: { asked: this.asks(place) },
      autocomplete: "off",
      autocapitalize: "off",
      enterkeyhint: "next",
      onchange: (/** @type {Event} */ event) => save(/** @type {HTMLInputElement} */ (event.target)),
      onkeydown: moveOnAtEnter,
      ...attributes,
    });
  }
}

/** Enter goes to the row's next empty box, so a phone's keyboard stays up. @param {KeyboardEvent} event */
function moveOnAtEnter(event) {
  // Safari reports the Enter that confirms Japanese input after composition ends, with key code 229.
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
  const box = /** @type {HTMLInputElement} */ (event.target);
  const boxes = [...(box.closest(".entry")?.querySelectorAll("input:not([type=radio])") ?? [])].filter(
    (found) => found instanceof HTMLInputElement,
  );
  const at = boxes.indexOf(box);
  if (!box.value && box.hasAttribute("data-ditto") && boxes[at - 1].value) {
    box.value = boxes[at - 1].value;
    box.dispatchEvent(new Event("change"));
  }
  // Once one army has a bonus at a lamp, skip the other army's box for that lamp.
  const { lamp } = box.dataset;
  const isSettled = (/** @type {HTMLInputElement} */ next) =>
    lamp !== undefined && next.dataset.lamp === lamp && !["", "0"].includes(box.value);
  const next = boxes.slice(at + 1).find((later) => !later.value && !isSettled(later));
  if (next && !next.hasAttribute("data-spare")) next.focus();
  else box.blur();
}
