/** A game: the text of each of its files. A workbook is held in base 64. Never changed in place. */
export interface Project {
  readonly main: string;
  readonly files: Readonly<Record<string, string>>;
}

/** Part of a line. Lines and columns count from 1, in code points. In a card list, `cell` is its place in words. */
export interface Place {
  file: string;
  line: number;
  column: number;
  end: number;
  cell: string;
}

export interface Diagnostic {
  place: Place;
  code: string;
  problem: string;
  fix: string;
  severity: "error" | "warning" | "note";
  mend: Fix | null;
}

/** A suggestion as an edit: `text` goes in the place of `span`. */
export interface Fix {
  title: string;
  span: Place;
  text: string;
}

/** The answer of `rules.check`. */
export interface Check {
  valid: boolean;
  title: string | null;
  diagnostics: Diagnostic[];
  /** The paths of the cards' pictures, if any has one. */
  pictures?: string[];
  /** With more time, Python might say better what the mistakes are. */
  provisional?: true;
}

export type Lane = "main" | "lab";
export type Tab = "play" | "remix" | "rules" | "cards" | "playtest" | "export";

export type PythonState =
  | { status: "loading"; progress: number | null }
  | { status: "ready" }
  | { status: "failed"; message: string; retry: () => void };

/** Gives the text of the reply to a request, or throws `Restarted`. A lane's calls are answered in order. */
export type Send = (lane: Lane, request: string) => Promise<string>;

export type Reply<T> =
  { ok: T } | { error: { kind: "refused" | "forgotten" | "fault"; message: string; diagnostics: Diagnostic[] } };
