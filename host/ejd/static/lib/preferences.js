// This browser's settings. If it refuses storage, they last until the page closes.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export function preference(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function setPreference(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // Storage is blocked, so only `chosen` has it.
  }
}
