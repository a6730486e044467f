// The keys of the editor. The history is the whole work's, since other tabs edit the same text.
import {
  EditorState,
  EditorView,
  acceptCompletion,
  completionStatus,
  defaultKeymap,
  indentLess,
  indentMore,
  indentUnit,
  insertNewlineAndIndent,
  keymap,
  lintKeymap,
  moveCompletionSelection,
  searchKeymap,
  selectedCompletionIndex,
} from "../vendor/vendor.js";
import { Refusal, call } from "../core/python.js";
import { announce, notify } from "../core/ui.js";
import { redo, undo } from "../core/work.js";
import { redoes, undoes } from "../store/text.js";
import { lastChange } from "./sync.js";

/**
 * @param {"Undone" | "Redone"} done
 * @returns {(view: EditorView) => boolean}
 */
const throughHistory = (done) => (view) => {
  const [label, { doc }] = [(done === "Undone" ? undoes : redoes).peek(), view.state];
  if (!(done === "Undone" ? undo() : redo())) announce(`Nothing to ${done === "Undone" ? "undo" : "redo"}.`);
  else if (view.state.doc === doc) notify(`${done} in another file: ${label}.`);
  else view.dispatch({ selection: { anchor: view.state.field(lastChange) }, scrollIntoView: true });
  return true;
};
const [undoHere, redoHere] = [throughHistory("Undone"), throughHistory("Redone")];

/** @param {string} text */
const indentOf = (text) => /^[ \t]*/.exec(text)?.[0] ?? "";

/**
 * The new line has the indent of the one above at once, and one level more when Python says that it goes under it.
 * @param {EditorView} view
 */
function newLine(view) {
  if (!insertNewlineAndIndent(view)) return false;
  const { doc, selection } = view.state;
  const { number, from, text } = doc.lineAt(selection.main.head);
  const above = doc.sliceString(0, from - 1);
  call("rules.takes_lines", { text: above }).then(
    (deeper) => {
      const { state } = view;
      const now = state.doc.lineAt(state.selection.main.head);
      const untouched = now.number === number && now.from === from && indentOf(now.text) === indentOf(text);
      if (deeper && untouched && view.dom.isConnected) indentMore(view);
    },
    (error) => (error instanceof Refusal ? null : Promise.reject(error)),
  );
  return true;
}

/** @param {EditorView} view */
function takeCompletion(view) {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  acceptCompletion(view);
  return true;
}

/**
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function beforeinput({ inputType, data, isComposing }, view) {
  if (inputType === "historyUndo") return undoHere(view);
  if (inputType === "historyRedo") return redoHere(view);
  const { state } = view;
  if (inputType !== "insertText" || !data || isComposing || state.readOnly) return false;
  if (state.selection.main.empty && !data.includes("\n")) return false;
  // Left to join or part lines itself, the browser writes style attributes, which the content policy forbids.
  view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

// Whoever comes in by Tab goes on by Tab, until they press another key or click. Else passing through would indent a line.
let passingThrough = false;
addEventListener("pointerdown", () => (passingThrough = false), true);
addEventListener(
  "keydown",
  ({ key, target }) => {
    const inText = target instanceof Element && target.closest(".cm-content");
    if (key !== "Shift") passingThrough = key === "Tab" && (passingThrough || !inText);
  },
  true,
);

/** @param {string} text the file, whose own step of indentation is kept */
export const keys = (text) => [
  indentUnit.of(/^(\t|[ ]{1,8}(?=[^\s#]))/m.exec(text)?.[0] ?? "    "),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, wordChars: "-" }]),
  keymap.of([
    { key: "Mod-z", run: undoHere, stopPropagation: true },
    { key: "Mod-y", run: redoHere, stopPropagation: true },
    { key: "Mod-Shift-z", run: redoHere, stopPropagation: true },
    { key: "Enter", run: newLine },
    {
      key: "Tab",
      run: (view) => !passingThrough && (takeCompletion(view) || indentMore(view)),
      shift: (view) => !passingThrough && indentLess(view),
    },
    ...lintKeymap.filter(({ key }) => key === "F8"),
    ...searchKeymap,
    ...defaultKeymap,
  ]),
  EditorView.domEventHandlers({ beforeinput }),
];
