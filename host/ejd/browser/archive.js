// Reads what release/archive.py packs: a line of JSON, {path: size}, and then each file's bytes.

/** @typedef {import("./messages.js").Bytes} Bytes */

/** Each file starts at a multiple of eight. @param {number} size */
const aligned = (size) => Math.ceil(size / 8) * 8;

/**
 * The files are views of `archive`, not copies.
 * @param {ArrayBuffer} archive
 * @returns {Map<string, Bytes>}
 */
export function readArchive(archive) {
  const bytes = new Uint8Array(archive);
  const indexEnd = bytes.indexOf(10) + 1;
  let start = aligned(indexEnd);
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, indexEnd)));
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, bytes.subarray(start, start + size));
    start += aligned(size);
  }
  if (start !== bytes.length) throw new Error(`The archive has ${bytes.length} of ${start} bytes`);
  return files;
}

/**
 * Removes a file from those of an archive, and returns it.
 * @param {Map<string, Bytes>} files
 * @param {string} path
 */
export function takeFile(files, path) {
  const data = files.get(path);
  if (!data) throw new Error(`The archive has no ${path}`);
  files.delete(path);
  return data;
}
