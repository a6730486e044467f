// The drawings on a card. Suits and symbols are paths, so they look the same whatever fonts a computer has.
import { html } from "../vendor/vendor.js";
import drawings from "./drawings.js";

/** @type {{paths: Record<string, string>, pips: Record<string, number[][]>, rows: Record<string, number[]>}} */
const { paths: PATHS, pips: PIPS, rows: ROWS } = drawings;

/** @param {string} part */
const strokes = (part) =>
  drawings.strokes[/** @type {keyof typeof drawings.strokes} */ (part)].map(
    ([tag, attributes]) => html`<${tag} ...${attributes} />`,
  );

/** @param {{symbol: string}} props */
export function Emblem({ symbol }) {
  return html`<svg class="face-emblem" viewBox="0 0 100 100"><path d=${PATHS[symbol]} /></svg>`;
}

/** A symbol with its middle at x, y. @param {string} symbol @param {number} x @param {number} y @param {number} size */
function placed(symbol, x, y, size, turn = 0, paint = "") {
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${size / 100}) translate(-50 -50)`;
  return html`<path class=${paint} d=${PATHS[symbol]} transform=${transform} />`;
}

/** @param {{index: string, symbol: string}} props */
export function Pips({ index, symbol }) {
  const [outer, middle] = PIPS[index] ?? [[], []];
  /** @param {number} x @param {number[]} heights */
  const column = (x, heights) => heights.map((y) => placed(symbol, x, 33 + 26 * y, 11.5, y > 0 ? 180 : 0));
  return html`<svg class="face-picture" viewBox="0 0 36 66">
    ${index === "A" ? placed(symbol, 18, 33, 30) : [...column(7, outer), ...column(18, middle), ...column(29, outer)]}
  </svg>`;
}

/** @param {{index: string, symbol: string}} props */
export function ClosePips({ index, symbol }) {
  const rows = ROWS[index] ?? [1];
  const step = Math.min(27, 35 / Math.max(...rows), 31 / rows.length);
  const across = index === "5" ? 1.9 * step : step;
  /** @param {number} at @param {number} count */
  const fromMiddle = (at, count) => at - (count - 1) / 2;
  const pips = rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, at) =>
      placed(symbol, 18 + across * fromMiddle(at, count), 15 + step * fromMiddle(row, rows.length), 0.86 * step),
    ),
  );
  return html`<svg class="face-close-pips" viewBox="0 0 36 33">${pips}</svg>`;
}

/** @param {string} index */
export const isCourt = (index) => ["J", "Q", "K"].includes(index);

/** A figure and its reflection; or, above a text, the figure alone.
 * @param {{index: string, symbol: string, alone: boolean}} props */
export function Court({ index, symbol, alone }) {
  const figure = () => html`
    ${strokes("shoulders")} ${strokes(index)}
    ${placed(symbol, 8, 30, 3.6, 0, "paper")} ${placed(symbol, 28, 30, 3.6, 0, "paper")}
  `;
  return html`<svg class="face-picture" viewBox=${alone ? "0 0 36 33" : "0 0 36 66"}>
    ${!alone && strokes("frame")}
    ${figure()}
    ${!alone && html`<g transform="rotate(180 18 33)">${figure()}</g>${strokes("belt")}`}
  </svg>`;
}

export function Jester() {
  return html`<svg class="face-picture" viewBox="0 0 36 36">${strokes("jester")}</svg>`;
}

/** Numbers from 0 to 1 that are always the same for one name. @param {string} name */
function numbersFrom(name) {
  let state = 2166136261;
  for (const letter of name) state = Math.imul(state ^ (letter.codePointAt(0) ?? 0), 16777619);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 1;
    return (state >>> 8) / 2 ** 24;
  };
}

/** A landscape under the card's symbol. Each name has its own, so that like cards can be told apart at a glance.
 * @param {{name: string, symbol: string}} props */
export function Landscape({ name, symbol }) {
  const next = numbersFrom(name);
  const isRugged = next() < 0.5;
  /** @param {number} level @param {number} swing */
  const ridge = (level, swing) => {
    const [start, a, b, c, end] = [0, 1, 0, 1, 0].map((up) => (level - swing * (up + next() - 0.5)).toFixed(1));
    const [left, right] = [8 + 30 * next(), 62 + 30 * next()].map(Math.round);
    const line = isRugged ? `L${left} ${a} 50 ${b} ${right} ${c} 100 ${end}` : `Q${left} ${a} 50 ${b}T100 ${end}`;
    return `M0 ${start}${line}V100H0z`;
  };
  const [x, size] = [30 + 40 * next(), 19 + 5 * next()];
  const sparks = [-34, -21, 20, 33].map((away) =>
    placed("diamonds", x + away, 22 + 26 * next(), 3 + 4 * next(), 0, "paper"),
  );
  return html`<svg class="face-landscape" data-sky=${Math.floor(6 * next())} viewBox="0 0 100 100" preserveAspectRatio="xMidYMid slice">
    ${[1.5, 1].map((reach) => html`<circle class="halo" cx=${x} cy="42" r=${size * reach} />`)}
    ${sparks} ${placed(symbol, x, 42, size, 0, "risen")}
    <path class="far" d=${ridge(60, 10)} /><path class="near" d=${ridge(68, 8)} /><path d=${ridge(78, 7)} />
  </svg>`;
}

/** The ornament in the middle of a card's back. */
export function Rosette() {
  return html`<svg viewBox="0 0 100 100">${strokes("rosette")}</svg>`;
}
