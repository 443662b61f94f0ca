// Starts Pyodide from bytes that are already here, so that it asks the network for nothing.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { XzReadableStream } from "xz-decompress";
import { unpacked } from "../unpack.js";
import { place } from "./mirror.js";

const NOWHERE = "bundled://pyodide/";

/**
 * @param {import("../messages.js").Start} start
 * @param {string} home
 * @param {() => void} advance is called at each of two stages
 */
export async function startPython({ runtime, library, files }, home, advance) {
  /** @type {Record<string, Response>} */
  const answers = {
    [`${NOWHERE}pyodide.asm.wasm`]: unpacked(runtime, "application/wasm"),
    [`${NOWHERE}python_stdlib.zip`]: unxz(library),
  };
  globalThis.fetch = async (url) => answers[String(url)] ?? Response.error();
  const archive = unxz(files).arrayBuffer();
  return loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule,
    lockFileContents: /** @type {any} */ ({ info: lock.info, packages: {} }),
    env: { EJD_HOME: home, PYTHONPATH: "/app", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (fs) => {
      advance();
      for (const [path, data] of filesIn(await archive)) place(fs, path, data);
      advance();
    },
  });
}

/**
 * A quarter smaller than gzip. It is slower, but runs while the browser compiles the runtime.
 * @param {import("../messages.js").Bytes} packed
 */
function unxz(packed) {
  return new Response(new XzReadableStream(/** @type {ReadableStream} */ (new Response(packed).body)));
}

/**
 * The archive is a line of JSON, {path: size}, and then each file's bytes.
 * @param {ArrayBuffer} archive
 * @returns {Generator<[string, Uint8Array]>}
 */
function* filesIn(archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))))) {
    yield [path, bytes.subarray(start, start + size)];
    start += size;
  }
}
