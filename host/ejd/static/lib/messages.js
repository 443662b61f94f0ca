// A script holds the English of each message. The Japanese comes from locale/ja.po.

import japanese from "./ja.js";

/** A message, as [English, Japanese]. `context` tells apart two uses of one English text.
 * @param {string} english @param {string} [context] @returns {import("./events.js").Words} */
export function msg(english, context) {
  const key = context ? `${context}\x04${english}` : english;
  return [english, Object.hasOwn(japanese, key) ? japanese[key] : english];
}

/** For a page whose scripts arrive in parts. @param {Record<string, string>} more */
export function addJapanese(more) {
  Object.assign(japanese, more);
}
