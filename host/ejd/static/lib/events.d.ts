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

/** An item of the event "recent", which lists the last few rolls, newest first. */
export type RecentRoll = { face: number; side: string | null };

/** The default export of a screen's script. `mount` returns the function that stops it. */
export interface Tab {
  mount(root: HTMLElement, path: string[]): () => void;
}

/** Its other keys depend on its kind of question, and are for verdict.js and the panel. */
export type Verdict = Record<string, Json>;

export interface Roll {
  id: number;
  face: number;
  side: string;
  kind: string;
  time: string | null;
  fetched: boolean;
  verdict: Verdict | null;
  earlier: (Verdict | null)[];
  pairing: Pairing | null;
  view: string | null;
}

export interface Chart extends Record<string, Json> {
  id: string;
  name: string;
  left: Named;
  right: Named;
  units: Unit[];
}

export interface Result {
  winner: string | null;
  headline: Words;
  why: Words;
  marks: string[];
  settled: boolean;
  final?: boolean;
}

export interface Outline {
  number: number;
  game: string;
  title: Words;
  sides: Record<string, Words>;
  players: Record<string, string>;
  stage: Words;
  result: Result | null;
}

export interface Game extends Outline, Record<string, Json> {
  revision: number;
  /** The revision of the last step that was more than a note, a name or a setting. */
  play: number;
  steps: number;
  state: Json;
  story: (Line & { stage: Words; undone: boolean })[];
  last: { event: Json; roll: number | null; lines: Line[] } | null;
  declared: Json;
  undo: Words | null;
  spare: { id: number; face: number; by_hand?: boolean } | null;
  /** The chart that it is played on; null if it reads none. */
  chart: (Chart & { on_table: boolean }) | null;
  marks: Record<string, Words>;
  results: { winner: string | null; headline: Words }[];
}

export type Sheet = () => { title: string; body: unknown };

/** What a game's view is given. Each request resolves to its answer, or to null if it was refused. */
export interface Kit {
  readonly game: Game;
  readonly state: Json;
  redraw(): void;
  /** Records an event. It is refused if the game has moved on from what this screen shows. */
  send(event: object): Promise<Json>;
  preview(event: object): Promise<Json>;
  /** Sets the fight that the next press decides; null cancels it. */
  declare(declared: object | null): Promise<Json>;
  useSpareRoll(): Promise<Json>;
  openSheet(contents: Sheet): void;
  closeSheet(): void;
}

export interface Drawn {
  track?: unknown;
  next?: { label: string; go: unknown; due?: boolean } | null | false;
  board?: unknown;
  readout?: unknown;
  help?: unknown;
  rulings?: () => unknown;
}

/** The default export of games/NAME.js. */
export interface GameView {
  blurb: Words;
  /** For a game on a map: the game that keeps the same title beside a real board. They share a card. */
  keeper?: string;
  /** `changed` is called before each drawing that the application causes, and `close` at the end. */
  open(kit: Kit): { draw(): Drawn; changed?(before: Game): void; close?(): void };
  /** Replaces the New game button on its card. `begin` starts a game with these extra values. */
  starts?(begin: (more?: object) => Promise<void>): unknown;
  /** Draws #games/NAME/…, and returns the function that stops it. */
  page?(root: HTMLElement, rest: string[]): () => void;
}
