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

/** Says whether it will outlast the page. @param {string} name @param {string} value */
export function setPreference(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(name, value);
    return true;
  } catch {
    return false; // Storage is blocked or full, so only `chosen` has it.
  }
}
