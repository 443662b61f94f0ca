// Joins a folder of a Python runtime's file system to a database.

import { Mirror } from "./mirror.js";
import { Outbox, post } from "./outbox.js";
import { Store } from "./store.js";

/**
 * Reads the database while Python starts, and then fills the folder from it.
 * @template {{FS: any}} Python
 * @param {string} database
 * @param {string} folder
 * @param {Promise<Python>} starting
 */
export async function openStorage(database, folder, starting) {
  const store = new Store(database);
  const claimed = store.claim().catch((error) => {
    // Starting with an empty folder would hide what a later version has stored.
    if (error?.name === "VersionError") throw error;
    return error?.name === "QuotaExceededError" ? new Map() : null;
  });
  const [files, python] = await Promise.all([claimed, starting]);
  post([{ kind: "storage", state: files ? "stored" : "refused" }]);
  const mirror = new Mirror(python.FS, folder, files ?? new Map());
  return { python, outbox: new Outbox(files && store, mirror) };
}
