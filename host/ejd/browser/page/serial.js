// Carries bytes between a Pico's USB port and the worker. What they mean is Python's business.

import { hear, tell } from "./worker-channel.js";

const MICROPYTHON = { usbVendorId: 0x2e8a, usbProductId: 0x0005 };
const RETRY_MS = 1000;
const BUFFER_BYTES = 65536;

export const hasSerial = "serial" in navigator;
/** Sends "change" when `isOpen` does. */
export const portEvents = new EventTarget();
export let isOpen = false;

/** @type {SerialPort | null} the one that the player chose last */
let chosen = null;
/** @type {ReadableStreamDefaultReader<Uint8Array> | null} */
let reader = null;
/** @type {WritableStreamDefaultWriter<Uint8Array> | null} */
let writer = null;
let wake = () => {};
let running = false;

/** Shows the browser's list of Picos. Resolves to whether one was chosen. */
export async function choosePort() {
  try {
    chosen = await navigator.serial.requestPort({ filters: [MICROPYTHON] });
  } catch {
    return false;
  }
  reader?.cancel().catch(() => {});
  wake();
  return true;
}

/** Keeps a port open whenever one that was ever chosen is plugged in. */
export async function carryPort() {
  if (!hasSerial || running) return;
  running = true;
  navigator.serial.addEventListener("connect", () => wake());
  while (running) {
    const known = await navigator.serial.getPorts().catch(() => []);
    const ports = known.filter((port) => port.getInfo().usbVendorId === MICROPYTHON.usbVendorId);
    const port = ports.find((candidate) => candidate === chosen) ?? ports.at(-1);
    const busy = port ? !(await carry(port)) : false;
    tell({ kind: "port-closed", busy });
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      if (port) setTimeout(wake, busy ? RETRY_MS : RETRY_MS / 10);
      else setTimeout(wake, RETRY_MS * 5);
    });
  }
}

/** Gives the port up, for another tab. */
export function dropPort() {
  running = false;
  reader?.cancel().catch(() => {});
}

/**
 * Resolves when the port has gone, to whether it could be opened at all.
 * @param {SerialPort} port
 */
async function carry(port) {
  try {
    await port.open({ baudRate: 115200, bufferSize: BUFFER_BYTES });
  } catch {
    return false;
  }
  // MicroPython sends nothing until DTR is on.
  await port.setSignals({ dataTerminalReady: true }).catch(() => {});
  writer = port.writable?.getWriter() ?? null;
  tell({ kind: "port-opened" });
  setOpen(true);
  await readAll(port);
  await writer?.abort().catch(() => {});
  writer?.releaseLock();
  writer = null;
  await port.close().catch(() => {});
  setOpen(false);
  return true;
}

/** @param {SerialPort} port */
async function readAll(port) {
  // After an overrun or a framing error the port offers a new stream; after unplugging, none.
  while (running && port.readable) {
    reader = port.readable.getReader();
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        tell({ kind: "port-received", data: new Uint8Array(part.value) });
      }
      return;
    } catch (error) {
      if (error instanceof DOMException && error.name === "NetworkError") return;
    } finally {
      reader.releaseLock();
      reader = null;
    }
  }
}

/** @param {boolean} open */
function setOpen(open) {
  isOpen = open;
  portEvents.dispatchEvent(new Event("change"));
}

// A write that fails means that the port has gone, which the reader finds too.
hear("port-write", ({ data }) => writer?.write(data).catch(() => {}));
