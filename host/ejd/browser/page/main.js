// Starts the browser edition: the page of `ejd play`, then the device, and then the companion behind it.

import "./load-device.js";
import "./connect.js";
import "../../static/app.js";
import { on } from "../../static/lib/api.js";
import { isRolling } from "../../static/lib/device.js";
import { say } from "../../static/lib/i18n.js";
import { explain, startCompanion, stopCompanion } from "./companion.js";
import { hideLoadingScreen, showLoadingScreen } from "./loading-screen.js";
import { cacheName, cacheRollScreen, cacheTheRest, isCached } from "./offline.js";
import { acquireTabLock } from "./one-tab.js";
import { keepPortOpen, releasePort } from "./serial.js";
import { askAboutStorage, watchStorage } from "./storage-status.js";
import { t } from "./strings.js";
import { companion, device } from "./workers.js";

const TAKING_OVER = "take over";
const FIRST_FRAMES_MS = 100; // for the device to be drawn; a hidden tab would never get an animation frame

async function start() {
  showLoadingScreen(t("starting"), { working: true });
  await acquireTabLock(waitForOtherTab, yieldToOtherTab);
  history.replaceState(null, "");
  showLoadingScreen(t("starting"), { working: true });
  device.send({ kind: "start" });
  // Otherwise it waits for the device, so that PUSH never competes with its download.
  if (isCached) startCompanion(cacheName);
}

/** @param {() => void} takeOver */
function waitForOtherTab(takeOver) {
  if (history.state === TAKING_OVER) takeOver();
  else showLoadingScreen(t("tab.taken"), { buttons: [[t("tab.takeOver"), takeOver]] });
}

/** What this tab has in memory is out of date from now on, so it can only start again. */
function yieldToOtherTab() {
  device.stop();
  stopCompanion();
  releasePort();
  const takeBack = () => {
    history.replaceState(TAKING_OVER, "");
    location.reload();
  };
  showLoadingScreen(t("tab.taken"), { buttons: [[t("tab.takeOver"), takeBack]] });
}

/** Calls `work` once: now, unless the light is running. @param {() => void} work */
function whenLightStops(work) {
  if (!isRolling()) return work();
  const stop = on("controls", () => {
    if (isRolling()) return;
    stop();
    work();
  });
}

function startBackgroundWork() {
  cacheRollScreen();
  if (!isCached) startCompanion(cacheName);
  askAboutStorage();
}

device.on("ready", () => {
  hideLoadingScreen();
  setTimeout(startBackgroundWork, FIRST_FRAMES_MS);
});
device.on("failed", (failure) =>
  showLoadingScreen(say(explain(failure)), { buttons: [[t("reload"), () => location.reload()]] }),
);
// Looking for a Pico and writing 50 MB take the processor time that the running light needs.
companion.on("ready", () => {
  whenLightStops(() => {
    keepPortOpen();
    companion.send({ kind: "cache-runtime" });
    cacheTheRest();
  });
});
companion.on("failed", releasePort);
for (const worker of [device, companion]) {
  worker.on("storage", ({ state }) => state === "superseded" && yieldToOtherTab());
}
// A page that comes back from the browser's back-forward cache may have been superseded meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
watchStorage();
start().catch((error) => device.fail(error));
