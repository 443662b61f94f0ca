// Joins a script or a style sheet with all that it imports. Reads {entries, made}; prints each entry's text.

import { resolve } from "node:path";
import { build } from "esbuild";
import { order } from "./order.js";

const TRANSPORT = resolve("host/ejd/static/lib/transport.js");
const OUR_TRANSPORT = resolve("host/ejd/browser/page/transport.js");

/** @type {{entries: string[], made: Record<string, unknown>}} */
const { entries, made } = await order();

/** @type {import("esbuild").Plugin} */
const edition = {
  name: "edition",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/transport\.js$/ }, ({ resolveDir, path }) =>
      resolve(resolveDir, path) === TRANSPORT ? { path: OUR_TRANSPORT } : null,
    );
    onResolve({ filter: /^\.\/ja\.js$/ }, () => ({ path: "built:japanese", namespace: "built" }));
    onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
    onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
      contents: JSON.stringify(made[path]),
      loader: "json",
    }));
  },
};

/** @param {string} entry */
async function bundled(entry) {
  const isPage = entry.endsWith("page/main.js");
  const { outputFiles = [] } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    minifyWhitespace: true,
    charset: "utf8",
    format: isPage ? "esm" : "iife",
    // Pyodide names Node's modules, and its own address, but uses neither in a browser that hands it its files.
    external: isPage ? [] : ["node:*", "ws"],
    define: isPage ? {} : { "import.meta.url": '"bundled://pyodide/"' },
    loader: { ".svg": "dataurl", ".png": "dataurl", ".jpg": "dataurl" },
    plugins: [edition],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

console.log(JSON.stringify(await Promise.all(entries.map(bundled))));
