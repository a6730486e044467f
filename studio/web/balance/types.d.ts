import type { Diagnostic, Project } from "../core/types.js";
import type { Finding, Section } from "../playtest/types.js";

/** Something that can be varied: a number on cards if it has `cards`, and else a setting. */
export interface Varied {
  name: string;
  label: string;
  low: number;
  high: number;
  now: string;
  cards: { name: string; label: string }[];
}

/** The answer of `balance.choices`. */
export interface Choices {
  numbers: Varied[];
  players: number[];
  has_rivals: boolean;
  sizes: Record<string, number>;
  most_seed: number;
}

/** What the designer has said of one number. `only` is the name of one card's, or empty for all the cards. */
export interface Wish {
  on?: boolean;
  only?: string;
  low?: number;
  high?: number;
}

/** Whatever is left out follows from the rest. */
export interface Chosen {
  numbers?: Record<string, Wish>;
  cards?: boolean;
  seats?: boolean;
  length?: boolean;
  shortest?: number;
  longest?: number;
  unit?: string;
  games?: number;
  players?: number;
  seed?: number;
  who?: string;
}

export interface Progress {
  doing: string;
  learning: boolean;
  share: number;
  played: number;
}

export interface Reading {
  title: string;
  subtitle: string;
  findings: Finding[];
  sections: Section[];
  caveat: string;
  values: Record<string, string>;
  improved: boolean;
  json: string;
}

/** The answer of `balance.advance`. */
export interface Step {
  progress: Progress;
  report: Reading | null;
}

/** The answer of `balance.apply`. */
export interface Applied {
  files: Record<string, string>;
  change: { label: string; notes: string[]; faults: Diagnostic[] };
}

/** A report, with the text that was searched and, once it has been applied, what that made of the text. */
export interface Result {
  report: Reading;
  project: Project;
  time: number;
  applied?: { project: Project; notes: string[]; faults: Diagnostic[] };
}

/** What stays with the work. `begun` is set while a search is under way, so that a reload can tell of it. */
export interface Kept {
  result: Result | null;
  begun: boolean;
}
