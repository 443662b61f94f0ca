// What the application tells the Fairness tab.

import type { Side, Words } from "../../lib/events.js";

export type Histogram = { key: Side | "all"; title: Words; counts: number[] };
export type Answer = {
  key: string;
  question: Words;
  alarm: boolean;
  undecided: boolean;
  verdict: Words;
  reason: Words;
};

export interface Report {
  source: string;
  words: {
    heading: Words;
    answers: Answer[];
    histograms: Histogram[];
    fair_line: Words;
    figures: Words[][];
    notes: Words[];
    look_freely: Words;
  };
}

export interface Trial {
  presses: number;
  done: Record<Side, number>;
  next: Side | null;
  paused: Words | null;
  prompt: Words | null;
  buttons: Record<Side, Words>;
  last_by_hand: number | null;
  reports: Report[];
  earlier: Report[];
}

export type Choice = {
  column?: string | null;
  form?: string | null;
  sheet?: string | null;
  match?: string[];
};

export interface FileAnswer {
  problem?: Words;
  rows?: string[][];
  lines?: { text: string; match: string | null }[][];
  choices?: { choice: Choice; name: Words; counts: Words }[];
  counts?: Words;
  read?: Words;
  warning?: Words | null;
  reports?: Report[];
}
