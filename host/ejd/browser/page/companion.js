// Starts the companion behind the device, and tries again when its download fails.

import { readArchive, takeFile } from "../archive.js";
import { gunzipInSlices, readPayload, sourceOf } from "../payloads.js";
import { onScreensArrived } from "./later-screens.js";
import { words } from "./strings.js";
import { companion } from "./workers.js";

const PARTS = ["core", "pdf", "spreadsheet", "images"];
const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 60_000;

/** @type {{state: "loading" | "ready" | "failed", why: import("../../static/lib/events.js").Words | null}} */
export let companionState = { state: "loading", why: null };

/** @type {(() => void)[]} */
const listeners = [];
/** Starts it again, while that may help. @type {(() => void) | null} */
let retry = null;
let retryMs = FIRST_RETRY_MS;
let isStopped = false;

/** Calls `listener` now, and at each change. @param {() => void} listener */
export function onCompanionState(listener) {
  listeners.push(listener);
  listener();
}

/** @param {typeof companionState.state} state @param {typeof companionState.why} why */
function setState(state, why = null) {
  companionState = { state, why };
  for (const listener of listeners) listener();
}

/** @param {string} cacheName where it may keep its unpacked runtime */
export function startCompanion(cacheName) {
  const attempt = () => {
    retry = null;
    startWorker(cacheName).catch((error) => companion.fail(error));
  };
  companion.on("failed", ({ detail }) => {
    if (!detail.startsWith("DownloadError")) return;
    retry = attempt;
    setTimeout(() => retry?.(), retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  });
  addEventListener("online", () => retry?.());
  attempt();
}

export function stopCompanion() {
  isStopped = true;
  retry = null;
  companion.stop();
}

export function setLogbookAside() {
  setState("loading");
  companion.send({ kind: "set-aside" });
}

/** @param {string} cacheName */
async function startWorker(cacheName) {
  // In the single file, the large parts come after this script.
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const scripts = readArchive(await readPayload(sourceOf("companion"), gunzipInSlices));
  const sources = Object.fromEntries(PARTS.map((part) => [part, sourceOf(part)]));
  if (isStopped) return;
  companion.start(takeFile(scripts, "companion.js"));
  companion.send({ kind: "start", sources, cacheName });
  onScreensArrived(takeFile(scripts, "screens.js"));
}

/** @param {import("../messages.js").Failure} failure */
export function explain(failure) {
  if (failure.words) return failure.words;
  if (failure.detail.includes("VersionError")) return words["failed.newer"];
  if (failure.detail.startsWith("DownloadError")) return words["failed.download"];
  const cause = failure.detail.trim().split("\n").at(-1); // of a traceback
  return words["failed.browser"].map((text) => `${text} (${cause})`);
}

companion.on("ready", () => {
  setState("ready");
  performance.mark("ejd-companion-ready");
});
companion.on("failed", (failure) => setState("failed", explain(failure)));
