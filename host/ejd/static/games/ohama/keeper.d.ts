import type { Kit, Words } from "../../lib/events.js";

export type Action = { side: string; kind: string; fault: string | null; allowed: boolean };
export type Outcome = { loser: string | null; losses: number; words: Words };

export interface Campaign {
  turn: number;
  turns: number;
  actions_a_turn: number;
  checklist: { words: Words }[];
  first: string | null;
  settings: { key: string; topic: Words; choices: Record<string, Words>; chosen: string | null }[];
  rules: Record<string, string>;
  holders: Record<string, string | null>;
  actions: Action[];
  cards: Record<string, string>;
  faults: Record<string, Record<string, string | null>>;
  words: { stages: Words[] } & Record<
    "cities" | "actions" | "faults" | "rules" | "settings",
    Record<string, Words>
  >;
  outcomes: Outcome[];
}

export interface Keeper extends Kit {
  readonly state: Campaign;
}
