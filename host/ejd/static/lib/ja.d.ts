// There is no ja.js on disk: the server, and the browser edition's build, make it from locale/ja.po.

/** The Japanese of the scripts' messages, by their context and English. */
declare const japanese: Record<string, string>;
export default japanese;
