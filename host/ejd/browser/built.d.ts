// Modules that the build makes, and modules that come without types.

declare module "built:styles" {
  /** Each style sheet that the page does not link, by its path under static/. */
  const styles: Record<string, string>;
  export default styles;
}

declare module "built:japanese" {
  const japanese: Record<string, string>;
  export default japanese;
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

/** What page/screens.js gives the shell. */
declare var laterScreens: {
  styles: Record<string, string>;
  load: typeof import("../static/lib/transport.js").loadScreen;
};
