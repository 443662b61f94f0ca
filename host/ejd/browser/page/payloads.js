// The large parts: inside the single file as base64, and beside the site's page as files.

/**
 * @param {string} name
 * @param {(share: number) => void} onProgress gets the share of all parts' bytes that has just arrived
 * @returns {Promise<import("../messages.js").Bytes>}
 */
export async function payload(name, onProgress) {
  const holder = /** @type {HTMLElement} */ (document.getElementById(`payload-${name}`));
  const { file, size, share } = holder.dataset;
  if (!file) {
    const bytes = fromBase64(holder.textContent);
    holder.remove();
    onProgress(Number(share));
    return bytes;
  }
  const arrived = (/** @type {number} */ count) => onProgress((Number(share) * count) / Number(size));
  // The browser's cache may hold a bad copy, which reloading the page would only read again.
  return download(file, Number(size), "default", arrived).catch(() =>
    download(file, Number(size), "reload", arrived),
  );
}

/**
 * @param {string} file
 * @param {number} size
 * @param {RequestCache} cache
 * @param {(count: number) => void} arrived
 */
async function download(file, size, cache, arrived) {
  const response = await fetch(file, { cache });
  if (!response.ok || !response.body) throw new Error(`${file}: ${response.status}`);
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let filled = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, filled);
    filled += part.value.length;
    arrived(part.value.length);
  }
  if (filled < bytes.length) throw new Error(`${file}: ${filled} / ${size}`);
  return bytes;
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
