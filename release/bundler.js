// Joins a script or a style sheet with all that it imports.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const TRANSPORT = resolve("host/ejd/static/lib/transport.js");
const OUR_TRANSPORT = resolve("host/ejd/browser/page/transport.js");

/** @param {Record<string, unknown>} made the value of each "built:" module @returns {import("esbuild").Plugin} */
const edition = (made) => ({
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
      contents: `export default ${JSON.stringify(made[path])}`,
    }));
  },
});

/**
 * `files` are those that went into the text, by their paths in the project.
 * @param {import("esbuild").BuildOptions} entry
 * @param {Record<string, unknown>} made
 */
export async function bundle({ plugins = [], ...entry }, made) {
  const { outputFiles = [], metafile } = await build({
    ...entry,
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    charset: "utf8",
    format: "iife",
    // Both runtimes name Node's modules, and their own address, but use neither when handed their files.
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"bundled://pyodide/"' },
    loader: { ".svg": "dataurl", ".png": "dataurl", ".jpg": "dataurl" },
    plugins: [...plugins, edition(made)],
    logLevel: "error",
  });
  return { text: outputFiles[0].text, files: Object.keys(metafile?.inputs ?? {}) };
}
