// One rules file in CodeMirror.
/** @import { StateEffect } from "@codemirror/state" */
import {
  EditorState,
  EditorView,
  drawSelection,
  effect,
  highlightActiveLine,
  html,
  lineNumbers,
  search,
  untracked,
  useLayoutEffect,
  useRef,
} from "../vendor/vendor.js";
import { wantedPlace } from "../core/route.js";
import { shortName } from "../core/ui.js";
import { checked, project, workId } from "../core/work.js";
import { assist } from "./assist.js";
import { colours } from "./colours.js";
import { findings } from "./findings.js";
import { keys } from "./keys.js";
import { landOn, markMistakes, marks } from "./marks.js";
import { cursorLine, isBundled } from "./state.js";
import { asEdited, catchUp, sendTyping } from "./sync.js";
import { wrapping } from "./wrapping.js";

export const KEYS_NOTE = "editor-keys";

/** Each file as it was left. @type {Map<string, { state: EditorState, scrollTo: StateEffect<unknown> }>} */
const left = new Map();
effect(() => void (workId.value, left.clear()));

/**
 * @param {string} file
 * @param {string} text
 */
const stateOf = (file, text) =>
  EditorState.create({
    doc: asEdited(text),
    extensions: [
      EditorState.readOnly.of(isBundled(file)),
      // Scrolling by keyboard needs something in the scroller that Tab reaches.
      EditorView.contentAttributes.of({
        "aria-label": `Rules in ${shortName(file)}`,
        "aria-describedby": KEYS_NOTE,
        tabindex: "0",
      }),
      marks,
      lineNumbers(),
      drawSelection(),
      highlightActiveLine(),
      search({ top: true }),
      // The list of mistakes grows from below, and must not cover the line that is being typed.
      EditorView.scrollMargins.of(({ dom }) => ({ bottom: dom.offsetHeight / 4 })),
      wrapping,
      colours,
      assist,
      keys(text),
      sendTyping(file),
    ],
  });

/**
 * It is mounted anew for each file.
 * @param {{ file: string, text: string, handle: { current: EditorView | null } }} props
 */
export function Editor({ file, text, handle }) {
  const parent = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const opened = workId.peek();
    const view = new EditorView({
      parent: parent.current ?? undefined,
      ...(left.get(file) ?? { state: stateOf(file, text) }),
    });
    handle.current = view;
    cursorLine.value = view.state.doc.lineAt(view.state.selection.main.head).number;
    const stops = [
      effect(() => {
        const [now, found, check] = [project.value?.files[file], findings.value, checked.value];
        untracked(() => {
          if (now !== undefined) catchUp(view, now);
          // The marks of an older text have moved with their words, and stay until the next check.
          if (check?.project.files[file] !== now) return;
          const here = found.filter(({ place }) => place.file === file);
          markMistakes(view, here);
        });
      }),
      effect(() => {
        const place = wantedPlace.value;
        if (place?.file !== file) return;
        wantedPlace.value = null;
        // By then a phone, which may have shown the rulebook, shows the text.
        requestAnimationFrame(() => view.dom.isConnected && landOn(view, place));
      }),
    ];
    return () => {
      stops.forEach((stop) => stop());
      if (workId.peek() === opened) left.set(file, { state: view.state, scrollTo: view.scrollSnapshot() });
      if (handle.current === view) handle.current = null;
      view.destroy();
    };
  }, [workId.value]);
  return html`<div class="editor" ref=${parent} />`;
}
