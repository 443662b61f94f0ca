// What the page and its worker say to each other.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Words = readonly [english: string, japanese: string];

/** Whether what is shown is also stored, and if not, why. */
export type Keeping = "stored" | "refused" | "full" | "failing" | "superseded";

export type Start = { kind: "start"; runtime: Bytes; library: Bytes; files: Bytes };
export type Asking = { kind: "request"; id: number; method: string; url: string; body: Bytes };

export type ToWorker =
  | Start
  | Asking
  | { kind: "port-opened" }
  | { kind: "port-received"; data: Bytes }
  | { kind: "port-closed"; refused: boolean; isLinux: boolean }
  | { kind: "set-aside" };

export type FromWorker =
  | { kind: "progress" }
  | { kind: "ready" }
  | { kind: "failed"; words: Words | null; detail: string; logbook: Bytes | null }
  | { kind: "keeping"; keeping: Keeping }
  | { kind: "news"; json: string; frame: boolean }
  | { kind: "reply"; id: number; status: number; headers: Record<string, string>; body: Bytes }
  | { kind: "port-write"; data: Bytes };
