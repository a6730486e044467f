import type { Diagnostic } from "../core/types.js";

/** It has no text if it is refused. */
export interface Exported {
  name: string;
  text: string | null;
  diagnostics: Diagnostic[];
}

/** The answer of `export.builder`. */
export interface ForBuilder {
  game_file: Exported;
  blocks: Exported;
  how_known: string;
  address: string;
}

/** The answer of `export.files`. The data is in base 64. */
export interface Packed {
  name: string;
  data: string;
}

/** The answer of `link.make`. */
export interface Link {
  address: string;
  files: string[];
  fits_chat: boolean;
  fits_qr: boolean;
}

/** The answer of `printing.choices`. */
export interface PrintChoices {
  sizes: Record<string, [number, number]>;
  papers: string[];
  has_cards: boolean;
  earlier: string | null;
}

/** A text, or an element's name, attributes and children. */
export type Drawn = string | [string, Record<string, string>, Drawn[]];

/** The answer of `printing.pages`. */
export interface Printed {
  summary: string;
  withdrawn: string[];
  diagnostics: Diagnostic[];
  text?: string;
  style?: string;
  body?: Drawn;
}
