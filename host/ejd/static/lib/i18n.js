// English and Japanese.

import { preference, setPreference } from "./preferences.js";
import strings from "./strings.js";

export let language = preference("language") ?? (navigator.language.startsWith("ja") ? "ja" : "en");

/** @param {string} chosen */
export function setLanguage(chosen) {
  language = chosen;
  setPreference("language", chosen);
}

/** @type {Map<string, any>} */
const unfinished = new Map();

/**
 * A switch of language opens the screen again. `kept` is what `keep` was given as it closed, and otherwise null.
 * @param {string} name @returns {{kept: any, keep: (work: unknown) => void}}
 */
export function acrossLanguages(name) {
  const openedIn = language;
  const kept = unfinished.get(name) ?? null;
  unfinished.delete(name);
  return { kept, keep: (work) => language !== openedIn && unfinished.set(name, work) };
}

/** The text in the page's language, from [English, Japanese]. @param {import("./events.js").Words} words */
export const say = (words) => words[language === "ja" ? 1 : 0];

/** From {key: msg("English")}, a function t(key, {name: value}) that fills each {name}.
 * @param {Record<string, import("./events.js").Words>} table
 * @returns {(key: string, values?: Record<string, any>) => string} */
export function translator(table) {
  return (key, values = {}) => say(table[key]).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const t = translator(strings);

/** `field`, or `field_ja` if the page is in Japanese and the chart has it.
 * @param {Record<string, any>} thing */
export function shownField(thing, field = "name") {
  return language === "ja" && thing[`${field}_ja`] ? `${field}_ja` : field;
}

/** @param {Record<string, any>} thing */
export function named(thing, field = "name") {
  return thing[shownField(thing, field)];
}
