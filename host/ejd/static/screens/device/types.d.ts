// What ejd.app.device.routes tells the page.

import type { Words } from "../../lib/events.js";

export interface Board {
  name: string;
  title: string;
  chip: string;
  wireless: boolean;
  has_image: boolean;
  micropython: string;
}

export interface Setting {
  key: string;
  default: string;
  label: Words;
  meaning: Words;
  choices: Record<string, Words>;
  is_wiring: boolean;
}

export interface Catalogue {
  boards: Board[];
  settings: Setting[];
  /** What each of the Pico's pins is, from pin 1: a GPIO's number, or a name. */
  edge: string[];
}

export interface Question {
  id: string;
  words: Words | null;
  choices: string[];
  lamp?: number;
}

export interface Job {
  running: boolean;
  may_stop: boolean;
  question: Question | null;
  error: Words | null;
}

export interface Install extends Job {
  task: Words;
  percent: number | null;
  said: Words[];
  through_drive: boolean;
  needs_micropython: string | null;
}

export interface Finding {
  level: "ok" | "note" | "skip" | "fault";
  part: string | null;
  words: Words;
  fix: Words[];
  change: Record<string, string>;
  offer: Words | null;
}

export interface CheckUp extends Job {
  at: string | null;
  told: Words | null;
  findings: Finding[];
  summary: Words | null;
}

export interface DeviceStatus {
  unreachable: Words | null;
  device: { id: string; kind: string; firmware: string } | null;
  outdated: Words | null;
  notices: Words[];
  problem: Words | null;
  other_pico: boolean;
  installable: boolean;
  writes_drives: boolean;
  settings: Record<string, string> | null;
  install?: Install;
  checkup?: CheckUp;
  saving?: Job;
}

export interface Program {
  name: string;
  saved: string;
  files: string[];
}

/** What each of the tab's pages is drawn from. */
export interface Scene {
  status: DeviceStatus;
  catalogue: Catalogue;
  path: string[];
  redraw(): void;
}
