// Joins a script or a style sheet with all that it imports. Reads {entries, made}; prints each entry's text.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { readInput } from "./input.js";

const TRANSPORT = resolve("host/ejd/static/lib/transport.js");
const OUR_TRANSPORT = resolve("host/ejd/browser/page/transport.js");

/** @type {{entries: string[], made: Record<string, unknown>}} */
const { entries, made } = await readInput();

/** @type {import("esbuild").Plugin} */
const edition = {
  name: "edition",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/transport\.js$/ }, ({ resolveDir, path }) =>
      resolve(resolveDir, path) === TRANSPORT ? { path: OUR_TRANSPORT } : null,
    );
    onResolve({ filter: /^\.\/ja\.js$/ }, () => ({ path: "built:japanese", namespace: "built" }));
    // MicroPython's module ends with its command line for Node, whose top-level await no classic worker can run.
    onLoad({ filter: /micropython\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/await import\("(path|url|fs)"\)/g, "null"),
    }));
    onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
    onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
      contents: JSON.stringify(made[path]),
      loader: "json",
    }));
  },
};

/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles = [] } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    minify: true,
    charset: "utf8",
    format: "iife",
    // Both runtimes name Node's modules, and their own address, but use neither when handed their files.
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"bundled://pyodide/"' },
    loader: { ".svg": "dataurl", ".png": "dataurl", ".jpg": "dataurl" },
    plugins: [edition],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

console.log(JSON.stringify(await Promise.all(entries.map(bundled))));
