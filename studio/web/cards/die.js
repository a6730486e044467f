// A die, as large as its surroundings make it.
import { html } from "../vendor/vendor.js";

/** The places of a die's pips on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Without a face, it is one that the viewer cannot see. @param {{ face?: number | string }} props */
export function Die({ face }) {
  const words = `${face ?? "?"}`;
  const pips = PIPS[Number(words) - 1]?.map(
    (at) => html`<circle cx=${5 + 5 * (at % 3)} cy=${5 + 5 * Math.floor(at / 3)} r="1.8" />`,
  );
  const size = Math.min(10, 27 / words.length);
  const label = face === undefined ? "A hidden die" : `A die showing ${face}`;
  return html`<svg class="die" viewBox="0 0 20 20" role="img" aria-label=${label} data-hidden=${face === undefined}>
    ${pips ?? html`<text x="10" y=${10 + size * 0.35} font-size=${size}>${words}</text>`}
  </svg>`;
}
