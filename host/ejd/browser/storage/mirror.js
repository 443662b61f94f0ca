// Finds what Python has changed in a folder of Emscripten's file system, block by block.
// Pyodide's own IDBFS stores whole files, which would make each roll cost as much as the logbook is long.

export const BLOCK = 16384;

/**
 * A file's new size with its changed blocks; a size of null removes it.
 * @typedef {{path: string, size: number | null, blocks: Map<number, Uint8Array>}} Change
 * @typedef {{mode: number, usedBytes: number, contents: any}} MemoryNode
 */

export class Mirror {
  /** @type {WeakMap<MemoryNode, Set<number>>} */
  #written = new WeakMap();
  /** @type {Map<string, MemoryNode>} */
  #known = new Map();
  #fs;
  #folder;

  /**
   * Fills `folder` with `files`, and watches it from then on.
   * @param {any} fs Emscripten's file system
   * @param {string} folder
   * @param {Map<string, Uint8Array>} files
   */
  constructor(fs, folder, files) {
    this.#fs = fs;
    this.#folder = folder;
    fs.mkdirTree(folder);
    for (const [path, data] of files) place(fs, `${folder}/${path}`, data);
    this.#known = this.#nodes();
    // A file that outgrows its room is copied whole. Better now than in the first roll.
    for (const node of this.#known.values()) fs.filesystems.MEMFS.expandFileStorage(node, node.usedBytes + 1);

    // Every file in memory shares these two tables, and no other operation changes its bytes.
    const { node: nodeOperations, stream: streamOperations } = fs.filesystems.MEMFS.ops_table.file;
    const [{ write }, { setattr }] = [streamOperations, nodeOperations];
    /** @type {(stream: {node: MemoryNode}, data: any, from: number, length: number, at: number, own: any) => number} */
    streamOperations.write = (stream, data, from, length, at, own) => {
      this.#mark(stream.node, Math.min(at, stream.node.usedBytes), at + length);
      return write(stream, data, from, length, at, own);
    };
    /** @type {(node: MemoryNode, attributes: {size?: number}) => void} */
    nodeOperations.setattr = (node, attributes) => {
      const { size } = attributes;
      if (size !== undefined) this.#mark(node, Math.min(size, node.usedBytes), size + 1);
      setattr(node, attributes);
    };
  }

  /** What has changed since the last call. */
  changes() {
    const [before, now] = [this.#known, this.#nodes()];
    this.#known = now;
    /** @type {Change[]} */
    const changes = [...before.keys()]
      .filter((path) => !now.has(path))
      .map((path) => ({ path, size: null, blocks: new Map() }));
    for (const [path, node] of now) {
      if (before.get(path) !== node) this.#mark(node, 0, node.usedBytes + 1);
      const written = this.#written.get(node);
      if (!written) continue;
      this.#written.delete(node);
      const size = node.usedBytes;
      const blocks = new Map();
      for (const index of written) {
        const start = index * BLOCK;
        const bytes = node.contents.subarray(start, Math.min(start + BLOCK, size));
        if (bytes.length > 0) blocks.set(index, new Uint8Array(bytes));
      }
      changes.push({ path, size, blocks });
    }
    return changes;
  }

  /** Every file, whole. */
  everything() {
    this.#known = new Map();
    return this.changes();
  }

  /**
   * @param {MemoryNode} node
   * @param {number} start
   * @param {number} end
   */
  #mark(node, start, end) {
    const written = this.#written.get(node) ?? new Set();
    for (let index = Math.floor(start / BLOCK); index * BLOCK < end; index++) written.add(index);
    this.#written.set(node, written);
  }

  #nodes() {
    /** @type {Map<string, MemoryNode>} */
    const found = new Map();
    /** @type {(folder: MemoryNode, prefix: string) => void} */
    const walk = (folder, prefix) => {
      for (const [name, node] of Object.entries(folder.contents)) {
        if (this.#fs.isDir(node.mode)) walk(node, `${prefix}${name}/`);
        else if (this.#fs.isFile(node.mode)) found.set(prefix + name, node);
      }
    };
    walk(this.#fs.lookupPath(this.#folder).node, "");
    return found;
  }
}

/**
 * Makes a file of these bytes, without copying them.
 * @param {any} fs
 * @param {string} path
 * @param {Uint8Array} data
 */
export function place(fs, path, data) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, data, { canOwn: true });
}
