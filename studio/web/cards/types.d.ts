/** One of a card's numbers. `change` is how far it stands from the printed one. */
export interface CardNumber {
  name: string;
  words: string;
  change: number;
  is_price?: boolean;
}

/** `PrintedFace` of workbench/faces.py. */
export interface Face {
  design: "standard" | "joker" | "numbered" | "own";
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
}
