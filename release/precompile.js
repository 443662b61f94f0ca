// Runs precompile.py in Pyodide, on the folder that will become its file system.

import { resolve } from "node:path";
import { loadPyodide } from "pyodide";
import { readInput } from "./input.js";

/** @type {{folder: string}} */
const { folder } = await readInput();
const python = await loadPyodide({ stdout: console.error, env: { EJD_HOME: "/home/ejd" } });
python.mountNodeFS("/staged", folder);
python.mountNodeFS("/release", resolve("release"));
console.log(python.runPython("import runpy; runpy.run_path('/release/precompile.py')['precompile']()"));
