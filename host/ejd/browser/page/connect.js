// <ejd-connect>: the Connect button, or why this browser has none. Under `ejd play` it stays undefined.

import { h, render } from "../../static/lib/dom.js";
import { choosePort, hasSerial, isAndroid, isOpen, portEvents } from "./serial.js";
import { t } from "./strings.js";

class Connect extends HTMLElement {
  #choseNone = false;

  connectedCallback() {
    portEvents.addEventListener("change", this.#draw);
    this.#draw();
  }

  disconnectedCallback() {
    portEvents.removeEventListener("change", this.#draw);
  }

  #choose = async () => {
    this.#choseNone = !(await choosePort());
    this.#draw();
  };

  get #advice() {
    if (isAndroid) return "connect.android";
    return this.#choseNone ? "connect.none" : "connect.help";
  }

  #draw = () => {
    if (!hasSerial)
      return render(this, h("p", {}, t(isSecureContext ? "connect.unsupported" : "connect.insecure")));
    render(
      this,
      h(
        isOpen ? "button" : "button.primary",
        { onclick: this.#choose },
        t(isOpen ? "connect.other" : "connect"),
      ),
      !isOpen && h("p", { role: "status" }, t(this.#advice)),
    );
  };
}

customElements.define("ejd-connect", Connect);
