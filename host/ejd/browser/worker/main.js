// The worker that runs the application, so that the page keeps drawing while Python works.

import "./classic.js";
import { Mirror } from "./mirror.js";
import { Outbox } from "./outbox.js";
import { startPython } from "./python.js";
import { Turns } from "./scheduler.js";
import { Store } from "./store.js";

const HOME = "/home/ejd";

/** @param {import("../messages.js").FromWorker[]} messages */
function post(messages) {
  postMessage(messages);
}

/** @param {import("../messages.js").Start} start */
async function begin(start) {
  const store = new Store();
  const claimed = store.claim().catch((error) => {
    // Playing on with an empty logbook would hide one that a later version wrote.
    if (error?.name === "VersionError") throw error;
    return error?.name === "QuotaExceededError" ? new Map() : null;
  });
  const [files, python] = await Promise.all([
    claimed,
    startPython(start, HOME, () => post([{ kind: "progress" }])),
  ]);
  post([{ kind: "progress" }, { kind: "keeping", keeping: files ? "stored" : "refused" }]);
  const mirror = new Mirror(python.FS, HOME, files ?? new Map());
  const turns = new Turns(python, HOME, new Outbox(files && store, mirror, post));
  self.onmessage = ({ data }) => turns.take(data);
  turns.open();
}

self.onmessage = ({ data }) =>
  begin(data).catch((error) => post([{ kind: "failed", words: null, detail: String(error), logbook: null }]));
