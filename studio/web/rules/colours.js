// Highlighting. Python colours the lines in sight, and until it answers the old colours move with the text.
/** @import { DecorationSet, ViewUpdate } from "@codemirror/view" */
/** @import { Mark } from "./types.js" */
import { Decoration, EditorView, StateEffect, StateField, ViewPlugin } from "../vendor/vendor.js";
import { Refusal, call } from "../core/python.js";
import { offsetsIn } from "./places.js";

const MARGIN = 150; // lines, above and below those in sight
const RETRY = 2000; // ms

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const recolour = StateEffect.define();

const colouring = StateField.define({
  create: () => Decoration.none,
  update: (marks, change) => change.effects.find((each) => each.is(recolour))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Painter {
  /** @param {EditorView} view */
  constructor(view) {
    this.view = view;
    this.painted = { from: 0, to: -1 };
    this.asking = this.gone = false;
    void this.paint();
  }

  /** @param {ViewUpdate} update */
  update({ docChanged }) {
    if (docChanged) this.painted = { from: 0, to: -1 };
    void this.paint();
  }

  destroy() {
    this.gone = true;
  }

  async paint() {
    const { view } = this;
    const { from, to } = view.viewport;
    if (this.asking || this.gone || (this.painted.from <= from && to <= this.painted.to)) return;
    const { doc } = view.state;
    const first = Math.max(1, doc.lineAt(from).number - MARGIN);
    const last = Math.min(doc.lines, doc.lineAt(to).number + MARGIN);
    this.asking = true;
    try {
      /** @type {Mark[][]} */
      const lines = await call("rules.colours", { text: doc.sliceString(0, doc.line(last).to), first, last });
      if (!this.gone && view.state.doc === doc) {
        this.painted = { from: doc.line(first).from, to: doc.line(last).to };
        view.dispatch({ effects: recolour.of(decorations(doc, first, lines)) });
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY)); // the page says elsewhere that Python has stopped
    }
    this.asking = false;
    void this.paint();
  }
}

/**
 * @param {import("@codemirror/state").Text} doc
 * @param {number} first
 * @param {Mark[][]} lines
 */
function decorations(doc, first, lines) {
  const ranges = lines.slice(0, doc.lines - first + 1).flatMap((marks, at) => {
    const { from, text } = doc.line(first + at);
    const offset = offsetsIn(text);
    return marks
      .filter(([column, end]) => offset(column) < offset(end))
      .map(([column, end, kind]) =>
        // A word that is being typed grows in its own colour.
        Decoration.mark({ class: `tok-${kind}`, inclusiveEnd: true }).range(from + offset(column), from + offset(end)),
      );
  });
  return Decoration.set(ranges, true);
}

export const colours = [colouring, ViewPlugin.fromClass(Painter)];
