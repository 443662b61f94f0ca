// Modules that the build makes.

declare module "built:statics" {
  /** Each style sheet and picture under static/: its media type, and its text or base64. */
  const statics: Record<string, [type: string, content: string]>;
  export default statics;
}

declare module "built:release" {
  const release: { version: string; files: string[]; digests: Record<string, string> };
  export default release;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: import("pyodide").PyodideConfig["createPyodideModule"];
  export default createPyodideModule;
}
