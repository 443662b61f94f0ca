// A stand-in for navigator.serial, after the Web Serial specification, with the test's cable behind it.
// As with a Pico, which has a serial number, permission outlives unplugging and reloading.

const domError = (name, text) => new DOMException(text, name);
const MICROPYTHON = { usbVendorId: 0x2e8a, usbProductId: 0x0005 };

class Port extends EventTarget {
  connected = true;
  streamsMade = 0;
  /** The name of the error with which every read fails. */
  lastingReadError = null;
  failsNextWrite = false;
  #opened = false;
  #readable = null;
  #writable = null;
  #incoming = null;

  getInfo = () => MICROPYTHON;

  get readable() {
    if (this.#opened && this.connected) {
      this.#readable ??= new ReadableStream({
        start: (controller) => {
          this.#incoming = controller;
          this.streamsMade += 1;
          if (this.lastingReadError) setTimeout(() => this.fail(this.lastingReadError));
        },
        cancel: () => {
          this.#readable = this.#incoming = null;
        },
      });
    }
    return this.#readable;
  }

  get writable() {
    if (this.#opened && this.connected) {
      this.#writable ??= new WritableStream({
        write: async (chunk) => {
          if (!this.connected) throw domError("NetworkError", "The device has been lost.");
          if (this.failsNextWrite) {
            // The port stays open, and `writable` stays this stream, which is now errored.
            this.failsNextWrite = false;
            throw domError("UnknownError", "An unknown system error has occurred.");
          }
          await harness.call("write", chunk.toBase64()).catch(() => {});
        },
      });
    }
    return this.#writable;
  }

  async open({ baudRate }) {
    if (!baudRate) throw new TypeError("baudRate is required");
    if (this.#opened) throw domError("InvalidStateError", "The port is already open.");
    if (!this.connected || !(await harness.call("open"))) {
      throw domError("NetworkError", "Failed to open serial port.");
    }
    this.#opened = true;
    harness.timesOpened = (harness.timesOpened ?? 0) + 1;
  }

  async setSignals() {
    if (!this.#opened) throw domError("InvalidStateError", "The port is closed.");
  }

  async close() {
    if (!this.#opened) throw domError("InvalidStateError", "The port is already closed.");
    if (this.#readable?.locked || this.#writable?.locked)
      throw new TypeError("Cannot cancel a locked stream");
    this.#opened = false;
    this.#readable = this.#writable = this.#incoming = null;
    if (this.connected) await harness.call("close");
  }

  receive(bytes) {
    this.#incoming?.enqueue(bytes);
  }

  /** After any error but a NetworkError, `readable` is a new stream. */
  fail(name) {
    this.#incoming?.error(domError(name, "The read failed."));
    this.#readable = this.#incoming = null;
  }
}

class Serial extends EventTarget {
  port = null;

  async getPorts() {
    return this.port && localStorage.getItem("port-granted") ? [this.port] : [];
  }

  async requestPort({ filters = [MICROPYTHON] } = {}) {
    if (!navigator.userActivation.isActive)
      throw domError("SecurityError", "Must be handling a user gesture.");
    const fits = (filter) => Object.entries(filter).every(([key, value]) => MICROPYTHON[key] === value);
    if (!this.port || !filters.some(fits)) throw domError("NotFoundError", "No port selected by the user.");
    localStorage.setItem("port-granted", "yes");
    return this.port;
  }
}

const serial = new Serial();
Object.defineProperty(Navigator.prototype, "serial", { get: () => serial, configurable: true });

Object.assign(harness.handlers, {
  granted: () => localStorage.setItem("port-granted", "yes"),
  plugged(plugged) {
    if (serial.port) {
      serial.port.connected = false;
      serial.port.fail("NetworkError");
    }
    serial.port = plugged ? new Port() : null;
    if (localStorage.getItem("port-granted"))
      serial.dispatchEvent(new Event(plugged ? "connect" : "disconnect"));
  },
  received(text) {
    const bytes = Uint8Array.fromBase64(text);
    if (new TextDecoder().decode(bytes).includes("< roll ")) harness.rollArrived = performance.now();
    serial.port?.receive(bytes);
  },
  overrun: () => serial.port?.fail("BufferOverrunError"),
});
