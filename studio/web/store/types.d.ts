import type { DBSchema } from "idb";
import type { Kept as KeptSearch } from "../balance/types.js";
import type { HeldPicture } from "../cards/types.js";
import type { Project } from "../core/types.js";
import type { Kept as KeptPlaytests } from "../playtest/types.js";

/** A game as its home keeps it. The stamp changes whenever the game does. */
export interface Stored {
  id: string;
  project: Project;
  stamp: Record<string, string | null>;
  /** On files that were left out, or whose letters had to be guessed. */
  notes?: string[];
}

export interface Entry {
  id: string;
  file: string;
  changed: number;
  removed?: boolean;
}

/** Where games are kept: the studio's folder, or the browser. Every method may throw `Refusal`. */
export interface Shelf {
  /** The folder's path; empty for the browser. */
  where(): Promise<string>;
  list(): Promise<Entry[]>;
  /** `also` names files that are wanted whether or not the rules name them. */
  open(id: string, also?: string[]): Promise<Stored>;
  /** The project under a name that no other game has. */
  named(project: Project): Promise<Project>;
  create(project: Project): Promise<Stored>;
  /** Null, with nothing written, if something else has changed the game since `known`. */
  save(known: Stored, project: Project): Promise<Stored | null>;
  hasChanged(known: Stored): Promise<boolean>;
}

export interface Version {
  game: string;
  time: number;
  label: string;
  project: Project;
}

/** Text that its home does not have yet. */
export interface Unsaved {
  id: string;
  time: number;
  project: Project;
  /** What it is an edit of; null for a game that is new. */
  base: Project | null;
  /** What was on its way to the home, and may have arrived. */
  sent: Project | null;
}

/** What is kept beside a game's text. Each is plain JSON, in the format that notes.js gives it. */
export interface Notes {
  /** When the game last had no mistakes. */
  title: string;
  /** The text of an example from the manual that has yet to be edited. */
  draft: Project;
  /** `save` is the text of a save file, and `at` says when it was last played. */
  match: { save: string; speed?: string; at?: number };
  /** What the expert has learnt. Python tells whether it still fits. */
  lesson: string;
  /** By their paths, as the rules write them. */
  pictures: Record<string, HeldPicture>;
  playtest: KeptPlaytests;
  balance: KeptSearch;
}

export interface Schema extends DBSchema {
  games: { key: string; value: Stored & { changed: number; removed?: boolean } };
  versions: { key: number; value: Version; indexes: { game: string } };
  notes: { key: [string, string]; value: { format: number; value: unknown } };
}

export type Keeping =
  | { status: "draft" | "saving" | "saved" }
  | { status: "failed"; message: string; inJournal: boolean }
  | { status: "conflict"; theirs: Stored };
