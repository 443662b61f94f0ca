// The worker that runs the firmware on MicroPython. It shares no thread with the companion or the page.

import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript";
import { takeFile } from "../archive.js";
import { place } from "../storage/mirror.js";
import { openStorage } from "../storage/open.js";
import { failure, post } from "../storage/outbox.js";

const FOLDER = "/ejd_data";
const ENTROPY_BYTES = 16;
const MOST_STEPS_AT_ONCE = 64; // so that a press is noticed during a long replay

const now = () => Math.floor(performance.now());

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(ENTROPY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Map<string, import("../messages.js").Bytes>} files */
async function startMicroPython(files) {
  const runtime = takeFile(files, "micropython.wasm");
  globalThis.fetch = async () => new Response(runtime, { headers: { "Content-Type": "application/wasm" } });
  const python = await loadMicroPython({ url: "micropython.wasm" });
  for (const [path, data] of files) place(python.FS, path, data);
  return { FS: python.FS, board: python.pyimport("board") };
}

/** @param {ReturnType<typeof startMicroPython>} starting */
async function run(starting) {
  const { python, outbox } = await openStorage("ejd-device", FOLDER, starting);
  python.FS.mkdirTree(`${FOLDER}/journal`);
  /** @type {import("../messages.js").FromWorker[]} */
  const messages = [];
  const device = python.board.BrowserDevice(
    FOLDER,
    now(),
    (/** @type {string} */ json) => void messages.push({ kind: "event", json }),
    (/** @type {string} */ text) => void messages.push({ kind: "serial", text }),
    randomHex,
  );
  let wake = () => {};
  let hasInput = false;
  self.onmessage = ({ data }) => {
    if (data.kind === "push") device.push(data.side, data.down);
    else device.receive(data.text);
    hasInput = true;
    wake();
  };
  device.step(now());
  messages.push({ kind: "ready" });

  for (;;) {
    hasInput = false;
    let waitMs = 0;
    let steppedAt = 0;
    for (let steps = 0; waitMs === 0 && steps < MOST_STEPS_AT_ONCE; steps++) {
      steppedAt = now();
      waitMs = device.step(steppedAt);
    }
    // As a Pico stops for a flash write, so no lamp can hint at a roll that is not yet stored.
    await outbox.send(messages.splice(0));
    await new Promise((resolve) => {
      // In whole milliseconds: a timer drops a fraction, and a second timer for the rest would take four.
      const timer = setTimeout(resolve, hasInput ? 0 : steppedAt + waitMs - now());
      wake = () => resolve(clearTimeout(timer));
    });
  }
}

// The runtime loads at once. The journal is opened only once this tab may have it.
self.onmessage = ({ data: { files } }) => {
  const starting = startMicroPython(files);
  self.onmessage = ({ data }) => {
    if (data.kind === "start") run(starting).catch((error) => post([failure(error)]));
  };
};
