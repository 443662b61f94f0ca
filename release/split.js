// Bundles the page as two scripts: the shell with the Roll screen, and the other screens, which come later.
// A module that both import runs once, in the shell. esbuild's own splitting needs module scripts, which a
// page opened from disk cannot load.

import { relative, resolve, sep } from "node:path";
import { bundle } from "./bundler.js";
import { readInput } from "./input.js";

const SHELL = "host/ejd/browser/page/main.js";
const SCREENS = "host/ejd/browser/page/screens.js";

/** @type {{styles: Record<string, string>, messages: [key: string, japanese: string, files: string[]][]}} */
const { styles, messages } = await readInput();

const inShell = new Set((await bundle({ entryPoints: [SHELL] }, { "built:japanese": {} })).files);

/** @param {boolean} forShell */
function japanese(forShell) {
  const wanted = messages.filter(([, , files]) => files.some((file) => inShell.has(file)) === forShell);
  return Object.fromEntries(wanted.map(([key, text]) => [key, text]));
}

/** The shell's modules that the screens import. @type {Set<string>} */
const shared = new Set();

/** @type {import("esbuild").Plugin} */
const fromShell = {
  name: "from the shell",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\..*\.js$/ }, ({ resolveDir, path }) => {
      const file = relative(".", resolve(resolveDir, path)).replaceAll(sep, "/");
      return inShell.has(file) ? { path: file, namespace: "shell" } : null;
    });
    onResolve({ filter: /./, namespace: "shell" }, ({ path }) => ({
      path,
      namespace: "shell",
      suffix: "?named",
    }));
    // As CommonJS, the named exports stay live. But its default would be the whole module.
    onLoad({ filter: /./, namespace: "shell" }, ({ path, suffix }) => {
      shared.add(path);
      const module = `shellModules["${path}"]`;
      if (suffix) return { contents: `module.exports = ${module};` };
      return { contents: `export * from "${path}"; export default ${module}.default;` };
    });
  },
};

const screens = await bundle(
  { entryPoints: [SCREENS], plugins: [fromShell] },
  { "built:styles": styles, "built:japanese": japanese(false) },
);

const files = [...shared].sort();
const contents = [
  `import "./${SHELL}";`,
  ...files.map((file, index) => `import * as module${index} from "./${file}";`),
  `globalThis.shellModules = { ${files.map((file, index) => `"${file}": module${index}`)} };`,
].join("\n");
const shell = await bundle({ stdin: { contents, resolveDir: "." } }, { "built:japanese": japanese(true) });

console.log(JSON.stringify([shell.text, screens.text]));
