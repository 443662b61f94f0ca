// Converts between the editor's draft of a map and the fields of its file.

/** @typedef {import("./types.js").Draft} Draft */

const UNKNOWN = 0; // a tide that has not been painted
const START = { columns: 20, rows: 14 };

/** @param {string} title @param {import("./types.js").Blank} blank @returns {Draft} */
export function newDraft(title, { ships, rules }) {
  const draft = { fields: { title, ships, rules }, signs: [], tide: [], corners: null };
  return resized({ ...draft, grid: "rows" }, START.columns, START.rows);
}

/** @param {Record<string, any>} fields @returns {Draft} */
export function draftOf({ board, tide, grid = "rows", title, ships, rules = {}, ...rest }) {
  const split = (/** @type {string} */ row) => row.normalize("NFKC").trim().split(/\s+/);
  const signs = /** @type {string[]} */ (board).map((row) => [...split(row).join("")]);
  const hours = signs.map((row, index) =>
    Array.isArray(tide) ? split(tide[index]).map((hour) => Number(hour) || UNKNOWN) : row.map(() => tide),
  );
  return { fields: { ...rest, title, ships, rules }, grid, signs, tide: hours, corners: null };
}

/** @param {Draft} draft @param {number} columns @param {number} rows @returns {Draft} */
export function resized(draft, columns, rows) {
  /** @template Value @param {Value[][]} layer @param {Value} fill */
  const fitted = (layer, fill) =>
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => layer[row]?.[column] ?? fill),
    );
  return { ...draft, signs: fitted(draft.signs, "."), tide: fitted(draft.tide, UNKNOWN) };
}

/** @param {Draft} draft */
export function fieldsOf({ fields: { ships, rules, ...head }, grid, signs, tide }) {
  const drawn = (/** @type {unknown[][]} */ layer) =>
    layer.map((row, index) => (grid === "rows" && index % 2 ? " " : "") + row.join(" "));
  const hours = tide.map((row, r) => row.map((hour, c) => ("#x".includes(signs[r][c]) ? "." : hour || "?")));
  const used = new Set(hours.flat().filter((hour) => hour !== "."));
  const withoutNulls = (/** @type {object} */ row) =>
    Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
  const named = Object.entries(ships).filter(([, { name }]) => name);
  return {
    ...head,
    grid,
    board: drawn(signs),
    tide: used.size === 1 && !used.has("?") ? [...used][0] : drawn(hours),
    rules,
    ships: Object.fromEntries(named.map(([key, row]) => [key, withoutNulls(row)])),
  };
}
