import type { Diagnostic, Place } from "../core/types.js";

export interface Counts {
  fewest: number;
  most: number;
}

export interface GameCard {
  title: string;
  first_title: string;
  /** The title of the game that this is a remix of. */
  base_title: string | null;
  players: Counts;
  first_players: Counts;
  base_players: Counts | null;
  most_players: number;
}

export interface Setting {
  name: string;
  label: string;
  meaning: string;
  remark: string;
  form: "number" | "switch" | "choice" | "text";
  choices: string[];
  is_list: boolean;
  entries: string[];
  base: string[] | null;
  first: string[];
}

export interface RuleSwitch {
  title: string;
  says: string;
  on: boolean;
}

export interface Section {
  title: string;
  block: string;
  switches: RuleSwitch[];
}

export interface Placed {
  id: string;
  name: string;
  rules: number;
  place: Place;
}

export interface Slot {
  id: string;
  label: string;
  multi: boolean;
  blocks: Placed[];
  dropped: string[];
}

/** The answer of `remix.controls`. */
export interface Controls {
  card: GameCard;
  settings: Setting[];
  sections: Section[];
  slots: Slot[];
}

/** A block of the palette. One that is only a label says nothing. */
export interface Offer {
  id: string;
  name: string;
  slot: string;
  says: string;
  also: string[];
}

export interface Row {
  added: boolean;
  line: number;
  text: string;
}

export interface Change {
  text: string;
  label: string;
  rows: Row[];
  notes: string[];
  assumed: string[];
  warnings: Diagnostic[];
  faults: Diagnostic[];
}

export interface Changed {
  change: Change;
  controls: Controls;
}

/** Something that can be changed: how to read its value, and how to ask Python for another. */
export interface Knob<T> {
  key: string;
  read(controls: Controls): T;
  ask(value: T): [op: string, args: Record<string, unknown>];
}
