// The JSON that games/dan_no_ura/map/view.py sends.

import type { Kit as AnyKit, Words } from "../../lib/events.js";

export type Force = "heike" | "genji";
export type Layout = "rows" | "columns";
export type Point = { x: number; y: number };
export type Moment = { turn: number; side: Force | null; phase: "move" | "arrows" | "melee" | null };
export type Setting = { rule: string; topic: Words; choices: Record<string, Words> };

export interface Sea {
  title: Words;
  invented: boolean;
  grid: Layout;
  ground: string[];
  tide: number[][];
}

export interface Ship {
  key: string;
  kind: string;
  side: Force;
  name: Words;
  at: string;
  state: "healthy" | "damaged" | "eliminated";
  on_map: boolean;
  over: boolean;
  leader: boolean;
  allowance: number;
  deeds: string[];
  reach?: Record<string, number>;
  attack_from?: Record<"arrows" | "melee", string[]>;
  followers?: string[];
  targets?: Record<string, { wins: number; losses: number }>;
}

export interface State extends Moment {
  next: (Moment & { type: string }) | null;
  moments: (Moment & { words: Words })[];
  tides: (Force | null)[];
  costs: Record<string, number> | null;
  allowances: Record<string, number>;
  computer: Force | null;
  acting: Force | null;
  map: Sea;
  kinds: Record<string, { side: Force; name: Words; white: number; yellow: number; points: number }>;
  ships: Ship[];
  wake: string[];
  zones: Record<Force, string[]>;
  forces: Record<Force, { size: number; afloat: number; points: number }>;
  ships_through: number;
  settings: (Setting & { chosen: string; assumed: boolean })[];
  words: Record<string, Words>;
}

export type Declared = { ship: string; target: string };

export type Kit = Omit<AnyKit, "state"> & { readonly state: State };

/** What is marked on the map. */
export interface Scene {
  state: State;
  chosen?: Ship;
  /** The ships that will move with the chosen one. */
  following?: string[];
  fight?: Declared | null;
  settled?: boolean;
}

export interface Row {
  side?: Force;
  name?: string;
  name_ja?: string | null;
  white?: number | null;
  yellow?: number | null;
  points?: number | null;
}

export interface Blank {
  ships: Record<string, Row>;
  rules: Record<string, string>;
  settings: Setting[];
  sizes: Record<Force, number>;
  formations: number;
  largest: number;
  words: Record<string, Words>;
}

/** A map that is being traced. */
export interface Draft {
  fields: {
    title: string;
    ships: Record<string, Row>;
    rules: Record<string, string>;
    [key: string]: unknown;
  };
  grid: Layout;
  signs: string[][];
  tide: number[][];
  corners: Point[] | null;
}
