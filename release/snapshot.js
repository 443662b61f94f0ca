// Saves Pyodide's memory once the application has started in it. A browser resumes from there.
// The snapshot options are private to Pyodide, so package.json pins its version.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import { readInput } from "./input.js";

/** Freed memory would be packed with its old contents. @param {any} module */
function zeroFreeMemory(module) {
  const heapEnd = module._sbrk(0);
  const blocks = [];
  for (let size = 1 << 20; size >= 16; size >>= 1) {
    let block = module._malloc(size);
    for (; block + size <= heapEnd; block = module._malloc(size)) {
      module.HEAPU8.fill(0, block, block + size);
      blocks.push(block);
    }
    module._free(block);
  }
  for (const block of blocks) module._free(block);
}

/** @type {{folder: string}} */
const { folder } = await readInput();
const python = await loadPyodide({
  stdout: console.error,
  stdLibURL: `${folder}/library.zip`,
  env: { EJD_HOME: "/home/ejd", PYTHONPATH: "/app", PYTHONDONTWRITEBYTECODE: "1" },
  fsInit: async (fs) => {
    fs.mkdir("/app");
    fs.mount(fs.filesystems.NODEFS, { root: `${folder}/app` }, "/app");
  },
  .../** @type {object} */ ({ _makeSnapshot: true }),
});
const loaded = python.runPython(`${readFileSync("release/warm_up.py", "utf8")}\nwarm_up()`);
zeroFreeMemory(/** @type {any} */ (python)._module);
writeFileSync(`${folder}/snapshot`, /** @type {any} */ (python).makeMemorySnapshot());
console.log(loaded);
