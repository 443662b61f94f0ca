// Chromium starts no module worker for a page opened from disk, and Pyodide refuses a classic worker, which
// it knows by importScripts. Bundled into one script, it needs nothing else of a module worker.
Object.defineProperty(globalThis, "importScripts", { value: undefined });
