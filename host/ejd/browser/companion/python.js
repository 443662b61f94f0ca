// Starts Pyodide from a memory snapshot in which the application is already imported: see release/snapshot.js.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { XzReadableStream } from "xz-decompress";
import { readArchive, takeFile } from "../archive.js";
import { readPayload } from "../payloads.js";
import { place } from "../storage/mirror.js";

/** @typedef {import("../messages.js").Source} Source */
/** @typedef {import("../messages.js").Bytes} Bytes */

const BUNDLED = "bundled://pyodide/";

/** @param {ReadableStream} packed */
const unxz = (packed) => new XzReadableStream(packed);

/**
 * Unpacking takes longer than the rest of a start, so a site keeps the result once it has started from it.
 * @param {Source} source
 * @param {string} cacheName
 */
export async function startPython(source, cacheName) {
  const key = "text" in source ? null : `${source.url}.unpacked`;
  const cache = key ? await globalThis.caches?.open(cacheName).catch(() => undefined) : undefined;
  const cached = await cache
    ?.match(String(key))
    .then((response) => response?.arrayBuffer())
    .catch(() => undefined);
  const archive = cached ?? (await readPayload(source, unxz));
  const cacheForNextStart = () => cached || cache?.put(String(key), new Response(archive)).catch(() => {});
  try {
    return Object.assign(await restore(readArchive(archive)), { cacheForNextStart });
  } catch (error) {
    await cache?.delete(String(key));
    throw error;
  }
}

/**
 * Adds a deferred part's files.
 * @param {import("pyodide").PyodideAPI} python
 * @param {Source} source
 */
export async function loadPart(python, source) {
  for (const [path, data] of readArchive(await readPayload(source, unxz))) place(python.FS, path, data);
}

/**
 * @param {Map<string, Bytes>} files
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
function restore(files) {
  const [runtime, library, snapshot] = ["pyodide.asm.wasm", "library.zip", "snapshot"].map((path) =>
    takeFile(files, path),
  );
  const fetchOthers = fetch;
  globalThis.fetch = async (url, options) => {
    if (!String(url).startsWith(BUNDLED)) return fetchOthers(url, options);
    return new Response(String(url).endsWith(".zip") ? library : "");
  };
  return new Promise((resolve, reject) => {
    // If its runtime does not compile, Pyodide only logs that, and waits for ever.
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiating = WebAssembly.instantiate(runtime, imports);
      instantiating.catch(reject);
      return instantiating;
    };
    loadPyodide({
      indexURL: BUNDLED,
      lockFileContents: /** @type {any} */ ({ info, packages: {} }),
      .../** @type {object} */ ({ _loadSnapshot: snapshot }),
      createPyodideModule: async (settings) => {
        const module = await createPyodideModule(settings);
        // Pyodide asks for this much memory, but its runtime ignores the request.
        module.growMemory(snapshot.length);
        for (const [path, data] of files) place(module.FS, path, data);
        return /** @type {any} */ (module);
      },
    }).then(resolve, reject);
  });
}
