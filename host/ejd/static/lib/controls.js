// <ejd-controls face="3">: the device under a chart, with its six lamps between the two sides' buttons.

import { on } from "./api.js";
import { lamps, sideButton } from "./device.js";
import { h, render } from "./dom.js";

export { byHand } from "./device.js";

class Controls extends HTMLElement {
  static observedAttributes = ["face"];

  connectedCallback() {
    this.draw();
  }

  attributeChangedCallback() {
    this.draw();
  }

  draw() {
    render(this, wing("left"), lamps(Number(this.getAttribute("face"))), wing("right"));
  }
}

/** @param {import("./events.js").Side} side */
function wing(side) {
  return h(".wing", { "data-side": side }, h(".grille"), sideButton(side));
}

on("controls", () => {
  for (const controls of document.querySelectorAll("ejd-controls"))
    if (controls instanceof Controls) controls.draw();
});

customElements.define("ejd-controls", Controls);
