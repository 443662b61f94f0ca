// What the application tells a page, as far as the page's shared parts read it.

/** [English, Japanese] */
export type Words = readonly string[];
export type Side = "left" | "right";
export type Pick = { unit: string; damaged: boolean };
export type Pairing = { left: Pick | null; right: Pick | null; arrows: Side | null; table: string | null };
export type Named = { name: string; name_ja?: string | null };

export interface Unit extends Named {
  key: string;
  side: Side;
  white: number | null;
  yellow: number | null;
  unnamed?: boolean;
}

export interface Device {
  kind: "virtual" | "pico" | "pi" | null;
  state: "connecting" | "connected" | "missing";
  why: Words | null;
  unusable: boolean;
  on_usb?: boolean;
  battery_mv?: number;
  battery_low?: boolean;
  oscillator?: string;
}

export interface Line {
  words: Words;
  side: string | null;
  marks: string[];
  face: number | null;
}

export interface Tab {
  title: Words;
  mount(root: HTMLElement, path: string[]): () => void;
}
