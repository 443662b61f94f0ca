// The worker that runs the application on Pyodide.

import "./classic.js";
import { openStorage } from "../storage/open.js";
import { failure, post } from "../storage/outbox.js";
import { loadPart, startPython } from "./python.js";
import { Scheduler } from "./scheduler.js";

const HOME = "/home/ejd";

/** @param {import("../messages.js").StartCompanion} start */
async function run({ sources, cacheName }) {
  const starting = startPython(sources.core, cacheName);
  const { python, outbox } = await openStorage("ejd", HOME, starting);
  Object.assign(globalThis, { python }); // for a developer's console
  const scheduler = new Scheduler(python, HOME, outbox, (part) => loadPart(python, sources[part]));
  const { cacheForNextStart } = await starting;
  self.onmessage = ({ data }) =>
    data.kind === "cache-runtime" ? cacheForNextStart() : scheduler.receive(data);
  scheduler.open();
}

self.onmessage = ({ data }) => {
  // The application fetches what the device says meanwhile from its journal.
  self.onmessage = null;
  run(data).catch((error) => post([failure(error)]));
};
