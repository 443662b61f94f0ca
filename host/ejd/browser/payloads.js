// The packed parts of the edition: files beside the site's page, or base64 inside the single file.

/** @typedef {import("./messages.js").Source} Source */

const STALLED_MS = 15_000;

export class DownloadError extends Error {
  name = "DownloadError";
}

/**
 * Where a payload is. Only the page can tell, but a worker can read it.
 * @param {string} name
 * @returns {Source}
 */
export function sourceOf(name) {
  const holder = /** @type {HTMLElement} */ (document.getElementById(`payload-${name}`));
  const { file, size } = holder.dataset;
  if (file) return { url: new URL(file, location.href).href, size: Number(size) };
  return fromBase64(holder.textContent);
}

/** @param {ReadableStream} packed */
export const gunzip = (packed) => packed.pipeThrough(new DecompressionStream("gzip"));

/**
 * Unpacks a payload while it arrives. Rejects with a DownloadError if it does not arrive whole.
 * @param {Source} source
 * @param {(packed: ReadableStream) => ReadableStream} unpack
 */
export async function readPayload(source, unpack) {
  if (source instanceof Uint8Array) {
    return new Response(unpack(/** @type {ReadableStream} */ (new Response(source).body))).arrayBuffer();
  }
  try {
    return await download(source, unpack, "default");
  } catch (error) {
    // The browser's cache may hold a bad copy, which a later attempt would only read again.
    if (Object(error).name === "AbortError") throw new DownloadError(String(error));
    return download(source, unpack, "reload").catch((again) => {
      throw new DownloadError(String(again));
    });
  }
}

/**
 * @param {{url: string, size: number}} source
 * @param {(packed: ReadableStream) => ReadableStream} unpack
 * @param {RequestCache} cache
 */
async function download({ url, size }, unpack, cache) {
  const stall = new AbortController();
  let timer = 0;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALLED_MS);
  };
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      restartTimer();
      received += chunk.length;
      output.enqueue(chunk);
    },
    flush() {
      if (received !== size) throw new Error(`${url}: ${received} of ${size} bytes`);
    },
  });
  restartTimer();
  try {
    // Not every browser sends a worker's requests through the service worker.
    const cached = await globalThis.caches?.match(url).catch(() => undefined);
    const response = cached ?? (await fetch(url, { cache, signal: stall.signal }));
    if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
    return await new Response(unpack(response.body.pipeThrough(counter))).arrayBuffer();
  } catch (error) {
    throw stall.signal.aborted ? stall.signal.reason : error;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} text */
function fromBase64(text) {
  const native = /** @type {any} */ (Uint8Array).fromBase64;
  if (native) return native(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
