// The small drawings on tabs and buttons.
import { html } from "../vendor/vendor.js";

/** Strokes on a square of 24. */
const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  remix: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  rules: "M6 3h9l4 4v14H6zM9.5 11h6M9.5 15.5h6",
  cards: "M9 4h10v15H9zM6 7.5l-2.5.7L7 21l6-1.6",
  playtest: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  export: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h2",
  versions: "M12 7.5V12l3 2M4 12a8 8 0 1 0 2.6-5.9L4 8.5m0-4v4h4",
  help: "M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8m0 3v.1M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18m0-13.5h7.5M12 12h9m-9 4.5h7.5",
  plus: "M12 5v14M5 12h14",
  open: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
};

/** @param {{ name: keyof typeof PATHS }} props */
export const Icon = ({ name }) =>
  html`<svg class="drawn" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
