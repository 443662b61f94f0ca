// A seat's view of the game, as games/ohama/map/view.py sends it. Hidden values are null.

import type { Game, Kit, Words } from "../../lib/events.js";

export type Point = [number, number];
export type Piece = {
  id: number;
  side: string;
  rank: "prince" | "commander" | "unit";
  strength: number | null;
  tried: boolean;
  name: Words | null;
};
export type Box = { name: Words; at: Point; recruiting: boolean; city: boolean };
export type Card = { name: Words; effect: string; text: Words };
export type Setting = { key: string; topic: Words; choices: Record<string, Words> };

export interface Land {
  boxes: Record<string, Box>;
  roads: string[][];
  waters: Point[][];
  hills: Point[];
}

export interface Task {
  kind: string;
  side: string;
  words: Words;
  amount: number;
  box: string | null;
  afield: Piece[];
  marches: Record<string, { pieces: number[]; to: string[] }>;
  boxes: string[];
  pieces: number[];
  may_pass: boolean;
  card: number | null;
}

export interface Camp {
  chits: { kind: string | null; revealed: boolean; fault: Words | null }[];
  cards: { card: number | null; fate: string | null }[];
  recruits_left: number;
  faults: Record<string, Words | null>;
}

export interface Fight {
  box: string;
  attacker: string;
  loser: string | null;
  forces: Record<string, Piece[]>;
  totals: Record<string, number>;
  lost: number[];
}

export interface War {
  scenario: Land & { title: Words; invented: boolean; mix: Record<string, number[]>; cards: Card[] };
  computer: string | null;
  turn: number;
  turns: number;
  stages: Words[];
  rules: Record<string, Words>;
  plotting: boolean;
  assigned: boolean;
  waiting_for: string[];
  holders: Record<string, string | null>;
  stacks: Record<string, Piece[]>;
  lost: Piece[];
  trail: string[][];
  task: Task | null;
  fight: Fight | null;
  chit_names: Record<string, Words>;
  legal_plots: string[];
  camps: Record<string, Camp>;
  put_away: (number | null)[];
  settings: (Setting & { chosen: string; assumed: boolean })[];
}

export interface Seating {
  seat: string | null;
  /** Null on one screen. */
  taken: Record<string, boolean> | null;
  /** `side` is null if the request comes from the screen that began the game. */
  request: { side: string | null; words: Words; agreed: string[] } | null;
  id: string;
}

/** The state that this game's modules share. */
export interface Screen {
  kit: Kit;
  readonly game: Game;
  readonly seating: Seating;
  readonly war: War;
  /** Whose secrets are showing. */
  readonly viewer: string | null;
  /** Whether two people pass this screen between them. */
  readonly shared: boolean;
  acts(side: string): boolean;
  nameOf(side: string): string;
  look(side: string | null): Promise<void>;
}

/** A scenario's file, as far as the editor reads it. */
export type Named = { name?: string; name_ja?: string };
export interface Draft {
  title?: string;
  title_ja?: string;
  invented?: boolean;
  boxes: Record<string, Named & { at: Point; recruiting?: boolean; holder?: string }>;
  roads: string[][];
  leaders: (Named & { side: string; box?: string; strength?: number; prince?: boolean })[];
  recruits: Record<string, number[]>;
  cards: (Named & { effect: string; amount?: number; copies?: number; text?: string; text_ja?: string })[];
  rules: Record<string, string>;
  scenery?: { waters?: Point[][]; hills?: Point[] };
}

export interface Editing {
  form: import("../../lib/fields.js").Path;
  draft: Draft;
  sides: Record<string, Words>;
  cities: string[];
  effects: Record<string, Words>;
  settings: Setting[];
  limits: Record<string, number>;
  /** Sets a key, or removes it if the value is empty; then stores and redraws the draft. */
  set(owner: object, key: string, value: unknown): void;
  changed(): void;
}
