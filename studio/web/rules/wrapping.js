// A long line wraps under its own start, since indentation says what it belongs to.
import { Decoration, EditorView } from "../vendor/vendor.js";

const DEEPEST = 16; // columns; a phone has few to spare

/** @param {EditorView} view */
function hanging({ state: { doc }, viewport }) {
  const lines = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const indent = /^[ \t]*/.exec(text)?.[0] ?? "";
    // Tab stops are measured from the box, so a hanging indent would move them.
    const columns = indent.includes("\t") ? 0 : Math.min(indent.length, DEEPEST) + 2;
    lines.push(Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from));
  }
  return Decoration.set(lines);
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(hanging)];
