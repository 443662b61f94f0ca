// Decides when to remind the player of a backup: if there is something to lose, and no recent one.

import { latest } from "../../static/lib/api.js";
import { preference, setPreference } from "../../static/lib/preferences.js";

const RECENT_MS = 7 * 24 * 3600 * 1000;
const CHANGED_AT = "changed at";
const BACKED_UP_AT = "backed up at";

export const noteChange = () => setPreference(CHANGED_AT, String(Date.now()));
export const noteBackup = () => setPreference(BACKED_UP_AT, String(Date.now()));

export function isBackupDue() {
  const [changedAt, backedUpAt] = [CHANGED_AT, BACKED_UP_AT].map((name) => Number(preference(name)));
  if (!backedUpAt) return changedAt > 0 || latest.recent?.length > 0;
  return changedAt > backedUpAt && Date.now() - backedUpAt > RECENT_MS;
}
