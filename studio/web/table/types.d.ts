// The answers of studio/protocol/table.py.
import type { CardNumber, Face } from "../cards/types.js";
import type { Diagnostic, Place } from "../core/types.js";

export type Words = string[];
export type Faces = Record<string, Face>;

/** A card on the table. One that the viewer cannot place has no word and no spot. */
export interface Piece {
  word: string | null;
  name: string;
  spot: string | null;
  numbers: CardNumber[];
  notes: string[];
  piles: Pile[];
  is_die: boolean;
}

export interface Pile {
  id: string;
  name: string;
  title: string;
  shape: "hand" | "row" | "stack" | "top" | "column";
  count: number;
  pieces: Piece[];
  inside: Piece[];
  numbered: boolean;
  row: { id: string; title: string; across: number; is_grid: boolean } | null;
  gauges: Gauge[];
  dice: boolean;
}

export interface Gauge {
  name: string;
  words: string;
  goal: string | null;
}

export interface Area {
  name: string;
  gauges: Gauge[];
  piles: Pile[];
}

export interface Player {
  seat: number;
  spot: string;
  is_person: boolean;
  team: number | null;
  state: "" | "deciding" | "out" | "away" | "won";
  area: Area;
}

export interface Scene {
  when: string;
  near: Player | null;
  far: Player[];
  middle: Area;
  teams: Area[];
  dice: number[];
}

/** It makes a move, or leads to another step. */
export interface Choice {
  label: string;
  move: string | null;
  starts: Words[];
  detail: string;
}

export interface Step {
  starts: Words[];
  so_far: string;
  prompt: string;
  detail: string;
  several: boolean;
  plays: Choice[];
  values: Choice[];
  lit: Record<string, Choice | undefined>;
  picked: Record<string, { copies: number; undone: Words[] } | undefined>;
  tray: Piece[];
}

export interface Picking {
  step: Step;
  barred: { label: string; words: Words }[];
  faces: Faces;
}

export interface Entry {
  number: number;
  seat: number | null;
  line: string;
  details: string[];
}

export interface Stop {
  pile: string;
  seat: number | null;
  wave: number;
}

export interface Journey {
  word: string | null;
  stops: Stop[];
}

export interface Showing {
  stage: "asking" | "automatic" | "learning" | "covered" | "over" | "broken";
  heading: string;
  says: string[];
  scene: Scene;
  faces: Faces;
  log: Entry[];
  journeys: Journey[];
  moves: number;
  can_undo: boolean;
  introduction: string[];
  next_player: string | null;
  picking: Picking | null;
  failure: Diagnostic | null;
  lead_up: Entry[];
  notes: string[];
}

export interface Chair {
  kind: "human" | "bot" | "expert" | "random";
  name: string;
}

export interface Seating {
  chairs: Chair[];
  seed: string;
}

export interface Change {
  kind: "carried" | "mistakes" | "players" | "stuck";
  words: string;
  diagnostics: Diagnostic[];
  place: Place | null;
  offer: string;
}

export interface Seated {
  match: string;
  seating: Seating;
  showing: Showing;
  change: Change | null;
}

export interface Learnt {
  lesson: string;
  notice: string | null;
  showing: Showing;
}

export interface Bar {
  move: string;
  reason: string;
  rule: string | null;
  says: string;
  place: Place | null;
}

export interface RuleText {
  title: string;
  says: string;
}

export interface Hint {
  label: string;
  move: string;
  worth: string;
}

export interface Closing {
  courses: { player: string; chances: number[] }[];
  swings: { at: number; words: string }[];
  held_back: string[];
  talking_points: string[];
}

/** What the page lays over the table when it is asked to. */
export type Note =
  | { kind: "card"; piece: Piece; face: Face; bars: Bar[]; rules: RuleText[] }
  | { kind: "bars"; bars: Bar[] }
  | { kind: "hints"; hints: Hint[] };
