// Starts the browser edition: the worker first, since it takes longest, and then the page of `ejd play`.

import "./connect.js";
import { h } from "../../static/lib/dom.js";
import { say } from "../../static/lib/i18n.js";
import { unpacked } from "../unpack.js";
import { advance, lower, raise } from "./loading-screen.js";
import { ownTheLogbook } from "./one-tab.js";
import { payload } from "./payloads.js";
import { carryPort, dropPort } from "./serial.js";
import { offerUpdate, watchKeeping } from "./storage-status.js";
import { t } from "./strings.js";
import { hear, startWorker, stopWorker, tell } from "./worker-channel.js";

const FETCHING = 0.5; // of the progress shown
const STAGES = 3;
const TAKING_OVER = "take over";

async function start() {
  lower(t("starting"), { working: true });
  const parts = Promise.all(
    ["worker", "runtime", "library", "files"].map((name) =>
      payload(name, (share) => advance(FETCHING * share)),
    ),
  );
  await ownTheLogbook(waitForOtherTab, giveWay);
  history.replaceState(null, "");
  lower(t("starting"), { working: true });
  await import("../../static/app.js");
  const [script, runtime, library, files] = await parts;
  startWorker(await unpacked(script, "text/javascript").blob());
  tell({ kind: "start", runtime, library, files }, [runtime.buffer, library.buffer, files.buffer]);
}

/** @param {() => void} takeOver */
function waitForOtherTab(takeOver) {
  if (history.state === TAKING_OVER) takeOver();
  else lower(t("tab.taken"), { buttons: [[t("tab.takeOver"), takeOver]] });
}

/** What this tab has in memory is out of date from now on, so it can only start again. */
function giveWay() {
  stopWorker();
  dropPort();
  const takeBack = () => {
    history.replaceState(TAKING_OVER, "");
    location.reload();
  };
  lower(t("tab.taken"), { buttons: [[t("tab.takeOver"), takeBack]] });
}

/** @param {{words: import("../messages.js").Words | null, detail: string, logbook: BlobPart | null}} failure */
function fail({ words, detail, logbook }) {
  /** @type {[string, () => unknown][]} */
  const buttons = [[t("reload"), () => location.reload()]];
  if (logbook) {
    const href = URL.createObjectURL(new Blob([logbook]));
    const saveFile = () => h("a", { href, download: "logbook.sqlite" }).click();
    const beginAnew = () => {
      saveFile();
      lower(t("starting"), { working: true });
      tell({ kind: "set-aside" });
    };
    buttons.push([t("logbook.save"), saveFile], [t("logbook.setAside"), beginAnew]);
  }
  if (words) lower(say(words), { buttons });
  else lower(t(detail.includes("VersionError") ? "failed.newer" : "failed.unknown"), { buttons, detail });
}

/** Only the site has a manifest; a file needs no help to work offline. */
function keepForOffline() {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  if (navigator.serviceWorker.controller) navigator.serviceWorker.oncontrollerchange = offerUpdate;
  // Not before the start, whose download it would compete with.
  hear("ready", () =>
    navigator.serviceWorker
      .register("service-worker.js", { updateViaCache: "none" })
      .then((registration) => registration.update())
      .catch(() => {}),
  );
}

hear("progress", () => advance((1 - FETCHING) / (STAGES + 1)));
hear("failed", fail);
hear("keeping", ({ keeping }) => keeping === "superseded" && giveWay());
hear("ready", () => {
  raise();
  carryPort();
});
// A page that comes back from the browser's back-forward cache may have been superseded meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
watchKeeping();
keepForOffline();
start().catch((error) => fail({ words: null, detail: String(error), logbook: null }));
