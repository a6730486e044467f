import type { Place, Project } from "../core/types.js";

/** The answer of `playtest.choices`. */
export interface Choices {
  sizes: Record<string, number>;
  most_games: number;
  most_seed: number;
  players: number[];
  compared_with: string | null;
  why_not: string | null;
  priced: string[];
}

export type Who = "both" | "strong" | "experts" | "stronger" | "random";
export type Kind = "playtest" | "compare";

export interface Settings {
  games: number;
  players: number;
  seed: number;
  who: Who;
  /** The comparison is of this card at other prices. */
  card?: string;
}

export interface Progress {
  stage: "preparing" | "games" | "ladder" | "learning" | "experts" | "cards";
  played: number;
  planned: number;
  share: number;
  seconds_left: number | null;
  move: number | null;
  step: number;
  steps: number;
}

/** What the plain bots found, before the experts have played. */
export interface FirstResults {
  games: number;
  findings: { topic: string; text: string }[];
}

/** The answer of `playtest.advance`. */
export interface Step {
  progress: Progress;
  first: FirstResults | null;
  report: Reading | null;
}

export interface Link {
  label: string;
  place: Place;
}

export interface Finding {
  topic: string;
  text: string;
  trouble: boolean;
  links: Link[];
  depends?: boolean;
}

export interface Bar {
  value: number;
  interval: [number, number] | null;
}

export interface Axis {
  column: number;
  ticks: { at: number; label: string }[];
  mark: number | null;
  measured: string;
}

export interface Row {
  cells: { text: string; interval: string }[];
  link: Link | null;
  bar: Bar | null;
}

export interface Section {
  key: string;
  title: string;
  note: string;
  columns: { title: string; numeric: boolean }[];
  rows: Row[];
  axis: Axis | null;
}

export interface Reading {
  kind: Kind;
  title: string;
  subtitle: string;
  interrupted: boolean;
  findings: Finding[];
  sections: Section[];
  caveat: string;
  files: Record<"html" | "csv" | "json", string>;
}

/** A report, with the text that was played. */
export interface Result {
  report: Reading;
  project: Project;
  time: number;
}

/** What stays with the work. `begun` is set while a run is under way, so that a reload can tell of it. */
export interface Kept {
  results: Partial<Record<Kind, Result>>;
  shown: Kind;
  begun: Kind | null;
}

export interface Running {
  kind: Kind;
  progress: Progress | null;
  first?: FirstResults | null;
  restarted: boolean;
}
