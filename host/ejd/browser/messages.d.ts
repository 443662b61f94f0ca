// The messages between the page and its two workers.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Words = readonly [english: string, japanese: string];
export type Source = { text: string; size: number } | { url: string; size: number };

/** Whether what is shown is also stored, and if not, why. */
export type StorageState = "stored" | "refused" | "full" | "failing" | "superseded";

export type Push = { kind: "push"; side: string; down: boolean };
export type Failure = { kind: "failed"; words: Words | null; detail: string; logbook: Bytes | null };

export type ToDevice =
  { kind: "load"; files: Map<string, Bytes> } | { kind: "start" } | Push | { kind: "serial"; text: string };

export type StartCompanion = { kind: "start"; sources: Record<string, Source>; cacheName: string };
export type ApiRequest = { kind: "request"; id: number; method: string; url: string; body: Bytes };
export type ToCompanion =
  | StartCompanion
  | ApiRequest
  | { kind: "serial"; text: string }
  | { kind: "port-opened" }
  | { kind: "port-received"; data: Bytes }
  | { kind: "port-closed"; refused: boolean; isLinux: boolean }
  | { kind: "cache-runtime" }
  | { kind: "set-aside" };

/** "serial" is the line between the two workers, and "port" the one to a real Pico. */
export type FromWorker =
  | { kind: "ready" }
  | Failure
  | { kind: "storage"; state: StorageState }
  | { kind: "event"; json: string }
  | { kind: "serial"; text: string }
  | Push
  | { kind: "reply"; id: number; status: number; headers: Record<string, string>; body: Bytes | Blob }
  | { kind: "port-write"; data: Bytes };
