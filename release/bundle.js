// Reads {entries, made}, and prints the bundled text of each entry.

import { bundle } from "./bundler.js";
import { readInput } from "./input.js";

/** @type {{entries: string[], made: Record<string, unknown>}} */
const { entries, made } = await readInput();
const bundles = await Promise.all(entries.map((entry) => bundle({ entryPoints: [entry] }, made)));
console.log(JSON.stringify(bundles.map(({ text }) => text)));
