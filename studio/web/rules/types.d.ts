import type { Diagnostic, Place } from "../core/types.js";

/** A coloured part of a line: its column, its end and its kind. */
export type Mark = [number, number, string];

export interface Told {
  name: string;
  kind: string;
  about: string;
  given: string;
  origin: string;
  place: Place | null;
}

export interface Completions {
  column: number;
  symbols: Told[];
}

export interface Explanation {
  word: Place;
  symbol: Told;
}

export interface Passage {
  title: string;
  text: string;
  place: Place;
  details: string[];
  /** Of an item in a list: how its text starts. */
  lead: string;
}

export interface Book {
  title: string;
  tagline: string;
  facts: string[];
  introduction: Passage | null;
  chapters: { title: string; passages: Passage[] }[];
  cards: Passage[];
}

export interface Inherited {
  what: string;
  name: string;
  first: number;
  last: number;
}

export interface Copied {
  text: string;
  line: number;
}

/** What a thorough check found. */
export interface Report {
  played: number;
  examples: number;
  cut_short: boolean;
  diagnostics: Diagnostic[];
}

/** The answer of `thorough.advance`. */
export interface Step {
  played: number;
  games: number;
  report: Report | null;
}
