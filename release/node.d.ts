// The little of Node that the build uses. Its full types would replace the browser's timers in every script.

declare module "node:path" {
  export function resolve(...parts: string[]): string;
  export function relative(from: string, to: string): string;
  export const sep: string;
}
declare module "node:process" {
  export const stdin: unknown;
}
declare module "node:stream/consumers" {
  export function json(stream: unknown): Promise<unknown>;
}
declare module "node:fs" {
  export function readFileSync(path: string, encoding: "utf8"): string;
  export function writeFileSync(path: string, data: Uint8Array): void;
}
