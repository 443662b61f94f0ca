// One tab at a time has the storage and the port. Where there are no Web Locks, the store's own check remains.

const NAME = "ejd-logbook";
const RELOAD_GRACE_MS = 700; // the tab that is being reloaded lets go a moment late

/**
 * Resolves once this tab has the logbook.
 * @param {(takeOver: () => void) => void} onTaken another tab has it; it passes here when that one closes
 * @param {() => void} onLost another tab has taken it over
 * @returns {Promise<void>}
 */
export function acquireTabLock(onTaken, onLost) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve();
    const waiting = new AbortController();
    let held = false;
    /** @param {LockOptions} options */
    const ask = (options) =>
      navigator.locks
        .request(NAME, options, () => {
          held = true;
          clearTimeout(timer);
          resolve();
          return new Promise(() => {});
        })
        .catch((error) => {
          if (error.name !== "AbortError") {
            clearTimeout(timer); // storage is refused, so there is nothing to guard
            resolve();
          } else if (held) onLost();
        });
    const asked = ask({ signal: waiting.signal });
    const takeOver = () => {
      if (waiting.signal.aborted) return; // A double tap would take the lock from this tab itself.
      waiting.abort();
      asked.then(() => held || ask({ steal: true }));
    };
    const timer = setTimeout(async () => {
      // On a slow phone the lock may be free, and only late.
      const { pending = [] } = await navigator.locks.query();
      if (!held && pending.some(({ name }) => name === NAME)) onTaken(takeOver);
    }, RELOAD_GRACE_MS);
  });
}
