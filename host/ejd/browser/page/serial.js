// Relays bytes between a Pico's USB port and the companion, which reads the protocol.

import { companion } from "./workers.js";

const MICROPYTHON = { usbVendorId: 0x2e8a, usbProductId: 0x0005 };
const RETRY_MS = 1000;
const BUFFER_BYTES = 65536;
// After one of these the port offers a new stream, and only some bytes are lost.
const LINE_ERRORS = ["BufferOverrunError", "BreakError", "FramingError", "ParityError"];

export const hasSerial = "serial" in navigator;
export const isAndroid = navigator.userAgent.includes("Android");
const isLinux = navigator.userAgent.includes("Linux") && !isAndroid;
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
/** Whether the port would not open, or a read or a write has failed since it did. */
let hasFailed = false;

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
export async function keepPortOpen() {
  if (!hasSerial || running) return;
  running = true;
  navigator.serial.addEventListener("connect", () => wake());
  while (running) {
    const known = await navigator.serial.getPorts().catch(() => []);
    const ports = known.filter((port) => port.getInfo().usbVendorId === MICROPYTHON.usbVendorId);
    const port = ports.find((candidate) => candidate === chosen) ?? ports.at(-1);
    const refused = port ? !(await relay(port)) : false;
    companion.send({ kind: "port-closed", refused, isLinux });
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      if (port) setTimeout(wake, hasFailed ? RETRY_MS : RETRY_MS / 10);
      else setTimeout(wake, RETRY_MS * 5);
    });
  }
}

/** Gives the port up, for another tab. */
export function releasePort() {
  running = false;
  reader?.cancel().catch(() => {});
}

/**
 * Resolves when the port has gone, to whether it could be opened at all.
 * @param {SerialPort} port
 */
async function relay(port) {
  try {
    await port.open({ baudRate: 115200, bufferSize: BUFFER_BYTES });
  } catch {
    hasFailed = true;
    return false;
  }
  hasFailed = false;
  // MicroPython sends nothing until DTR is on.
  await port.setSignals({ dataTerminalReady: true }).catch(() => {});
  writer = port.writable?.getWriter() ?? null;
  companion.send({ kind: "port-opened" });
  setOpen(true);
  await readAll(port);
  const closing = writer;
  writer = null;
  await closing?.abort().catch(() => {});
  closing?.releaseLock();
  await port.close().catch(() => {});
  setOpen(false);
  return true;
}

/** @param {SerialPort} port */
async function readAll(port) {
  let mayReadAgain = true;
  while (running && !hasFailed && port.readable) {
    reader = port.readable.getReader();
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        mayReadAgain = true;
        companion.send({ kind: "port-received", data: new Uint8Array(part.value) });
      }
      return;
    } catch (error) {
      const isLineError = error instanceof DOMException && LINE_ERRORS.includes(error.name);
      if (!isLineError || !mayReadAgain) hasFailed = true;
      mayReadAgain = false; // until bytes arrive, or a lasting error would make this loop spin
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

/** @param {Uint8Array} data */
async function write(data) {
  const used = writer;
  try {
    await used?.write(data);
  } catch {
    if (used !== writer) return;
    // A writer that has failed once refuses all else. Ending the read closes the port, which is then reopened.
    hasFailed = true;
    reader?.cancel().catch(() => {});
  }
}

companion.on("port-write", ({ data }) => write(data));
