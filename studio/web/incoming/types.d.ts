import type { Project } from "../core/types.js";
import type { Refusal } from "../core/errors.js";

/** A game that can be opened as new work. It has no title while it has mistakes. */
export interface Game {
  project: Project;
  title: string | null;
  lacks: string[];
  made_of: "rules" | "list" | "save" | "link";
  file: string;
  notes: string[];
  save: string | null;
}

/** An edit of the open work. */
export interface Change {
  label: string;
  changed: Record<string, string | null>;
  lacks: string[];
}

export interface Canvas {
  text: string;
  title: string | null;
  blocks: string[];
  holds_rules: boolean;
  is_of_work: boolean;
}

export interface Trouble {
  file: string;
  problem: string;
}

/** The answer of `incoming.read`. */
export interface Received {
  games: Game[];
  changes: Change[];
  design: Canvas | null;
  troubles: Trouble[];
}

/** The answer of `incoming.design`. */
export interface Imported {
  project: Project;
  title: string;
  notes: { got: string[]; to_decide: string[]; warnings: string[]; details: string[] };
}

/** What is being asked or told about the files that came last. `work` is the text that was open then. */
export type Step =
  | { kind: "reading" }
  | { kind: "refused"; error: Refusal }
  | { kind: "received"; received: Received; work: Project | null }
  | { kind: "lacking"; files: string[] };
