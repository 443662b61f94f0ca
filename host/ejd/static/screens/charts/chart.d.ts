// Charts, as the application describes them to a page.

import type { Named, Side, Pairing as Taps, Unit, Words } from "../../lib/events.js";

export interface Table extends Named {
  key: string;
  cells: string[];
  cells_ja: string[] | null;
  blank: number[];
  unknown: boolean;
}

export interface Contest extends Named {
  key: string;
  compare: "difference" | "ratio" | null;
  left_bonus: (number | null)[];
  right_bonus: (number | null)[];
  outcomes: { from: number | null; result: string | null; result_ja: string | null }[];
  unknown: boolean;
  rules: Words[];
  cells: Record<Side, string[]>;
}

export interface Chart {
  id: string;
  name: string;
  origin: "built-in" | "yours" | "file";
  revision: number;
  title: string;
  title_ja: string | null;
  source: Words | null;
  left: Named;
  right: Named;
  units: Unit[];
  contests: Contest[];
  tables: Table[];
  bar_range: [number, number];
  rules: Record<string, string>;
  assumed: string[];
  choices: Record<string, Record<string, Words>>;
}

/** A line of the list of charts. One that cannot be read has `words` instead of a title. */
export interface ListedChart {
  id: string;
  name: string;
  origin: Chart["origin"];
  resets: boolean;
  words?: Words;
  title?: string;
  title_ja?: string | null;
  blank?: boolean;
  copy_of?: Words | null;
  /** The owner's panel until another was chosen. */
  previous?: boolean;
}

export interface Pairing extends Taps {
  contest?: string | null;
  left_strengths?: number[];
  right_strengths?: number[];
}

export interface Title {
  key: string;
  number: number | null;
  title: Words;
}

/** Keys and positions, from the top of a chart down to one value. */
export type Place = (string | number)[];
