// What is drawn on the text besides its colours: mistakes, and the line that another tab pointed at.
/** @import { Place } from "../core/types.js" */
/** @import { Finding } from "./findings.js" */
import {
  Decoration,
  EditorView,
  StateEffect,
  StateField,
  h,
  lintGutter,
  render,
  setDiagnostics,
} from "../vendor/vendor.js";
import { Message, messageOf } from "../core/ui.js";
import { fixOf } from "./findings.js";
import { applyFix } from "./fixes.js";
import { rangeOf } from "./places.js";

/**
 * @param {EditorView} view
 * @param {Finding[]} found
 */
export function markMistakes(view, found) {
  const { state } = view;
  const marks = found.map((each) => {
    const [fix, message] = [fixOf(each), messageOf(each)];
    return {
      ...rangeOf(state.doc, each.place),
      severity: each.severity === "note" ? /** @type {const} */ ("info") : each.severity,
      message,
      renderMessage() {
        const dom = document.createElement("span");
        render(h(Message, { text: message }), dom);
        return dom;
      },
      actions: fix ? [{ name: fix.title, apply: () => (applyFix(fix, each.project), view.focus()) }] : [],
    };
  });
  view.dispatch(setDiagnostics(state, marks));
}

/** @type {import("@codemirror/state").StateEffectType<number>} */
const light = StateEffect.define();
const LIT = Decoration.line({ class: "lit" });

const litLine = StateField.define({
  create: () => Decoration.none,
  update(lit, change) {
    const asked = change.effects.find((each) => each.is(light));
    if (asked) return Decoration.set(LIT.range(asked.value));
    return change.docChanged || change.selection ? Decoration.none : lit;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {EditorView} view
 * @param {Place} place
 */
export function landOn(view, place) {
  const { from } = rangeOf(view.state.doc, place);
  const effects = [light.of(view.state.doc.lineAt(from).from), EditorView.scrollIntoView(from, { y: "center" })];
  view.dispatch({ selection: { anchor: from }, effects });
  // On a touch screen, focus would bring up a keyboard over the line that is to be read.
  if (!matchMedia("(pointer: coarse)").matches) view.focus();
}

export const marks = [litLine, lintGutter()];
