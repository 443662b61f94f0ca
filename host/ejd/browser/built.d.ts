// Modules that the build makes, and modules that come without types.

declare module "built:statics" {
  /** Each style sheet and picture under static/: its media type, and its text or base64. */
  const statics: Record<string, [type: string, content: string]>;
  export default statics;
}

declare module "built:release" {
  /** `first` are the files that the Roll screen needs, and `rest` all others. */
  const release: { version: string; first: string[]; rest: string[]; digests: Record<string, string> };
  export default release;
}

declare module "pyodide/pyodide.asm.mjs" {
  type Module = { FS: object; growMemory(bytes: number): void };
  const createPyodideModule: (settings: object) => Promise<Module>;
  export default createPyodideModule;
}

declare module "@micropython/micropython-webassembly-pyscript" {
  /** device/board.py's BrowserDevice. */
  type Device = {
    step(now: number): number;
    push(side: string, down: boolean): void;
    receive(text: string): void;
  };
  export function loadMicroPython(options: { url: string }): Promise<{
    FS: { mkdirTree(path: string): void };
    pyimport(name: "board"): { BrowserDevice(...args: unknown[]): Device };
  }>;
}

/** What loader.js has unpacked for the page's script. */
declare var startFiles: Map<string, Uint8Array<ArrayBuffer>>;
