import type { Refusal } from "../core/errors.js";
import type { Diagnostic, Place } from "../core/types.js";

/** One of a card's numbers. `change` is how far it stands from the printed one. */
export interface CardNumber {
  name: string;
  words: string;
  change: number;
  is_price?: boolean;
}

/** `PrintedFace` of workbench/faces.py. */
export interface Face {
  design: "standard" | "joker" | "numbered" | "own" | "die";
  name: string;
  word: string;
  copies: number;
  index: string;
  colour: string;
  symbol: string;
  corner: CardNumber | null;
  numbers: CardNumber[];
  tags: string[];
  text: string;
  powers: { title: string; text: string }[];
  flavour: string;
  picture: string;
}

export interface Column {
  id: string;
  heading: string;
  role: "name" | "copies" | "text" | "picture" | "ignored" | null;
}

/** A row of a list that is no card, such as a note, has no name. */
export interface Row {
  id: string;
  name: string;
  key: string;
  cells: string[];
}

export interface Sheet {
  id: string;
  title: string;
  kind: "list" | "workbook" | "rules";
  columns: Column[];
  rows: Row[];
  borrows_list: boolean;
}

/** Without a row, it is a heading. */
export interface Cell {
  sheet: string;
  row: string | null;
  column: string | null;
}

export interface Mistake {
  diagnostic: Diagnostic;
  cell: Cell | null;
}

/** The answer of `cards.faces`. */
export interface Faces {
  faces: { key: string; face: Face }[] | null;
  mistakes: Mistake[];
  /** The keys of the cards whose text no rule carries out. */
  idle: string[];
}

/** The answer of `cards.about`. */
export interface About {
  word: string | null;
  rules: { title: string; text: string; lines: string[]; is_own: boolean; place: Place }[];
}

/** The answer of each operation that changes cards. */
export interface Changed {
  files: Record<string, string>;
  label: string;
  notes: string[];
  moved: Record<string, string | null>;
  row: string | null;
  column: string | null;
  sheets: Sheet[];
  place?: Place | null;
}

/** A change that waits its turn. Its rows are kept up to date as others come, go and are renamed. */
export interface Job {
  op: string;
  sheet: string;
  rows: (string | null)[];
  args: (rows: string[]) => Record<string, unknown>;
  /** What the grid shows meanwhile: a cell's new value, or the id of a row that is being added. */
  typed?: { column: string; value: string };
  adds?: string;
  done: (outcome: Changed | Refusal) => void;
}

/** Why a change was not made, and what had been typed for it. */
export interface Refused {
  error: Refusal;
  cell?: Cell;
  text?: string;
}

/** A picture as a `data:` address, or why it cannot be used. */
export interface HeldPicture {
  address?: string;
  problem?: string;
}
