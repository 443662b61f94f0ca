// The packed parts of the edition: files beside the site's page, or text inside the single file.

/** @typedef {import("./messages.js").Source} Source */

const STALLED_MS = 15_000;
const SLICE_BYTES = 32_768;
const BASE85_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;.=>?@^_`{|}~";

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
  return { text: holder.textContent, size: Number(size) };
}

/** @param {ReadableStream} packed */
export const gunzip = (packed) => packed.pipeThrough(new DecompressionStream("gzip"));

/**
 * As gunzip, for the page's thread once the light may be running: no task unpacks more than a slice.
 * @param {ReadableStream} packed
 */
export function gunzipInSlices(packed) {
  const slices = new TransformStream({
    async transform(chunk, output) {
      for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
        await nextTask();
        output.enqueue(chunk.subarray(start, start + SLICE_BYTES));
      }
    },
  });
  return gunzip(packed.pipeThrough(slices));
}

/** Unlike a timer, a message is not slowed down in a background tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Unpacks a payload while it arrives. Rejects with a DownloadError if it does not arrive whole.
 * @param {Source} source
 * @param {(packed: ReadableStream) => ReadableStream} unpack
 */
export async function readPayload(source, unpack) {
  if ("text" in source) {
    return new Response(
      unpack(/** @type {ReadableStream} */ (new Response(fromBase85(source)).body)),
    ).arrayBuffer();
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

/** RFC 1924's digits, with "." for "<": see release/page.py. @param {{text: string, size: number}} source */
function fromBase85({ text, size }) {
  const values = new Uint8Array(128);
  for (const [value, digit] of [...BASE85_DIGITS].entries()) values[digit.charCodeAt(0)] = value;
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let from = 0, to = 0; from < text.length; from += 5, to += 4) {
    let word = 0;
    for (let digit = from; digit < from + 5; digit++) word = word * 85 + values[text.charCodeAt(digit)];
    words.setUint32(to, word);
  }
  return new Uint8Array(words.buffer, 0, size);
}
