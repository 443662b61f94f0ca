// Tells the application what this page shows. A hidden page shows nothing.

import { ask, latest, on } from "./api.js";
import { seated } from "./screens.js";

/** @type {Set<{subject: string}>} */
const shown = new Set();
/** What the application was last told, as JSON. */
let reported = "[]";

/** The page shows this subject until the returned function is called. @param {string} subject */
export function present(subject) {
  const entry = { subject };
  shown.add(entry);
  report();
  return () => {
    shown.delete(entry);
    // A screen that is drawn again stops and starts in one go, which is no change.
    queueMicrotask(report);
  };
}

function report() {
  if (seated) return; // A seat's link shows only its game between two people, where nothing waits for it.
  const shows = document.hidden ? [] : [...new Set([...shown].map(({ subject }) => subject))];
  if (JSON.stringify(shows) === reported || (latest.server ?? "online") !== "online") return;
  reported = JSON.stringify(shows);
  ask("/api/presence", { shows });
}

document.addEventListener("visibilitychange", report);
on("server", () => {
  reported = ""; // The application may have been restarted.
  report();
});
