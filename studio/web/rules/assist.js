// Completion, hover and going to where a name is given.
/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { Completions, Explanation, Told } from "./types.js" */
import { EditorView, activateHover, autocompletion, h, hoverTooltip, keymap, render } from "../vendor/vendor.js";
import { Refusal, call } from "../core/python.js";
import { showLine } from "../core/route.js";
import { announce } from "../core/ui.js";
import { project } from "../core/work.js";
import { placeOf, rangeOf } from "./places.js";
import { shownFile } from "./state.js";

const LONG = 200_000; // letters; in a longer file, each answer is a wait, and comes only when a key asks for it
const WORD = /^[\p{L}\p{M}\p{N}_-]*$/u;

/**
 * Null if Python cannot say.
 * @template T
 * @param {string} op
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} position
 * @returns {Promise<T | null>}
 */
async function askAt(op, state, position) {
  try {
    return await call(op, { project: project.peek(), file: shownFile.peek(), ...placeOf(state.doc, position) });
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** @param {CompletionContext} context */
async function complete({ state, pos, explicit }) {
  const typed = state.sliceDoc(Math.max(0, pos - 2), pos);
  if (!explicit && (state.doc.length > LONG || !/[\p{L}\p{M}{"]$/u.test(typed))) return null;
  /** @type {Completions | null} */
  const found = await askAt("rules.complete", state, pos);
  if (!found) return null;
  const { from } = rangeOf(state.doc, { line: state.doc.lineAt(pos).number, column: found.column, end: found.column });
  if (!explicit && from === pos && !/[{"]$/.test(typed)) return null;
  const options = found.symbols.map(({ name, kind, about, given }) => ({
    label: name,
    boost: kind === "built-in" ? 0 : 1,
    detail: kind === "keyword" ? undefined : kind,
    info: about || given || undefined,
  }));
  return { from, options, validFor: WORD };
}

/**
 * @param {EditorView} view
 * @param {number} position
 * @returns {Promise<Explanation | null>}
 */
async function explained(view, position) {
  const { state } = view;
  /** @type {Explanation | null} */
  const found = await askAt("rules.explain", state, position);
  return view.state.doc === state.doc ? found : null;
}

/** @param {Told} symbol */
const inWords = ({ given, about, origin }) => [given, about, origin].filter(Boolean).join(" ");

/** @param {{ symbol: Told }} props */
function Explained({ symbol: { given, about, origin, place } }) {
  return [
    given && h("code", null, given),
    about && h("p", null, about),
    place &&
      h(
        "p",
        { class: "muted" },
        origin,
        " ",
        h("button", { class: "link", onClick: () => showLine(place) }, "Go to its line"),
      ),
  ];
}

let askedByKey = false;

const hover = hoverTooltip(
  async (view, position) => {
    const byKey = askedByKey;
    const found = byKey || view.state.doc.length <= LONG ? await explained(view, position) : null;
    if (!found || !inWords(found.symbol)) return null;
    const { place, about } = found.symbol;
    if (!byKey && !about && place?.line === found.word.line && place.file === found.word.file) return null;
    const { from, to } = rangeOf(view.state.doc, found.word);
    const dom = document.createElement("div");
    dom.className = "explained";
    render(h(Explained, { symbol: found.symbol }), dom);
    return { pos: from, end: to, above: true, create: () => ({ dom }) };
  },
  { hideOnChange: true },
);

/** @param {EditorView} view */
export function explainHere(view) {
  const { head } = view.state.selection.main;
  askedByKey = true;
  activateHover(view, head, 1, { tooltip: hover, until: (change) => change.docChanged || !!change.selection });
  askedByKey = false;
  void explained(view, head).then((found) =>
    announce((found && inWords(found.symbol)) || "Nothing is known of this word."),
  );
  return true;
}

/**
 * @param {EditorView} view
 * @param {number} position
 */
function goToDefinition(view, position = view.state.selection.main.head) {
  void explained(view, position).then((found) =>
    found?.symbol.place ? showLine(found.symbol.place) : announce("No line gives this word."),
  );
  return true;
}

export const assist = [
  // Enter is for a new line, unless a word was picked with the arrows: most lines end in a word that is in the list.
  autocompletion({ override: [complete], icons: false, selectOnOpen: false, interactionDelay: 0 }),
  hover,
  keymap.of([
    { key: "Mod-i", run: explainHere, preventDefault: true },
    { key: "F12", run: (view) => goToDefinition(view) },
  ]),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const position = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
      return position !== null && goToDefinition(view, position);
    },
  }),
];
