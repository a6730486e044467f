// Python counts columns in code points, once accents are composed. The editor counts UTF-16 units of the text as it is.
/** @import { Text } from "@codemirror/state" */
/** @import { Place, Project } from "../core/types.js" */

const letters = new Intl.Segmenter();
const isPlain = (/** @type {string} */ line) => /^[\t -~]*$/.test(line);

/** @param {string} text */
export const linesOf = (text) => text.split(/\r\r\n|\r\n|\r|\n/);

/**
 * How a file ends its lines, which editing keeps.
 * @param {string} text
 */
export const lineEndOf = (text) => /\r\n|\r(?!\r\n)|\n/.exec(text)?.[0] ?? "\n";

/**
 * The offset in a line of each of Python's columns, from column 1 to the one after its last letter.
 * @param {string} line
 */
function offsets(line) {
  const found = [];
  for (const { segment, index } of letters.segment(line)) {
    if (index === 0 && segment === "\ufeff") continue;
    const composed = segment.normalize();
    let at = index;
    for (const point of composed) {
      found.push(at);
      if (composed === segment) at += point.length;
    }
  }
  return [...found, line.length];
}

/**
 * @param {string} line
 * @returns {(column: number) => number} where in the line a column is
 */
export function offsetsIn(line) {
  if (isPlain(line)) return (column) => Math.max(0, Math.min(column - 1, line.length));
  const found = offsets(line);
  return (column) => found[Math.max(0, column - 1)] ?? line.length;
}

/**
 * @param {Text} doc
 * @param {number} position
 */
export function placeOf(doc, position) {
  const { number, from, text } = doc.lineAt(position);
  const before = text.slice(0, position - from).replace(/^\ufeff/, "");
  return { line: number, column: [...before.normalize()].length + 1 };
}

/**
 * @param {Text} doc
 * @param {Pick<Place, "line" | "column" | "end">} place
 */
export function rangeOf(doc, { line, column, end }) {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const offset = offsetsIn(text);
  return { from: from + offset(column), to: from + offset(Math.max(column, end)) };
}

/**
 * Where a place of an earlier text is now: on the nearest line that says the same. Null if there is none.
 * @param {Place} place
 * @param {Project} then
 * @param {Project} now
 * @returns {Place | null}
 */
export function followed(place, then, now) {
  const [before, after] = [then.files[place.file], now.files[place.file]];
  if (before === after || place.cell) return place;
  if (before === undefined || after === undefined) return null;
  const said = linesOf(before)[place.line - 1];
  const same = linesOf(after).flatMap((text, at) => (text === said ? [at + 1] : []));
  const [line] = same.sort((one, other) => Math.abs(one - place.line) - Math.abs(other - place.line));
  return line ? { ...place, line } : null;
}
