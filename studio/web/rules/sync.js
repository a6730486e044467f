// Keeping the editor's text and the work's the same.
import { Annotation, EditorView, StateField, diffLines } from "../vendor/vendor.js";
import { edit, project } from "../core/work.js";
import { lineEndOf, linesOf } from "./places.js";
import { cursorLine } from "./state.js";

const PATIENCE = 200; // ms, after which all that lies between the first and the last difference is replaced
const fromOutside = Annotation.define();

/** Where the latest change ended. */
export const lastChange = StateField.define({
  create: () => 0,
  update(position, { changes }) {
    changes.iterChangedRanges((_from, _to, _start, end) => (position = end));
    return position;
  },
});

/** @param {string} text */
export const asEdited = (text) => (text.includes("\r") ? linesOf(text).join("\n") : text);

/** @param {string} file */
export const sendTyping = (file) => [
  lastChange,
  EditorView.updateListener.of(({ state, transactions }) => {
    cursorLine.value = state.doc.lineAt(state.selection.main.head).number;
    const typed = transactions.filter((each) => each.docChanged && !each.annotation(fromOutside));
    if (!typed.length) return;
    const text = state.doc.sliceString(0, state.doc.length, lineEndOf(project.peek()?.files[file] ?? ""));
    const label = LABELS.find(([event]) => typed[0].isUserEvent(event))?.[1];
    edit({ [file]: text }, label ?? "typing", { typing: !label });
  }),
];

/** What is undone by itself, however soon after other typing it came. */
const LABELS = [
  ["input.paste", "pasting"],
  ["input.drop", "dropping text"],
  ["input.replace", "replacing"],
  ["delete.cut", "cutting"],
];

/**
 * Only what differs is changed, so the cursor, the scroll and the colours stay with their lines.
 * @param {EditorView} view
 * @param {string} text
 */
export function catchUp(view, text) {
  const [now, wanted] = [view.state.doc.toString(), asEdited(text)];
  if (now === wanted) return;
  view.dispatch({ changes: differences(now, wanted), annotations: fromOutside.of(true) });
}

/**
 * @param {string} now
 * @param {string} wanted
 */
function differences(now, wanted) {
  const parts = diffLines(now, wanted, { timeout: PATIENCE });
  if (!parts) return [narrowed(0, now, wanted)];
  const changes = [];
  let at = 0;
  for (const [index, { added, removed, value }] of parts.entries()) {
    if (added && !parts[index - 1]?.removed) changes.push(narrowed(at, "", value));
    if (removed) {
      const insert = parts[index + 1]?.added ? parts[index + 1].value : "";
      const [old, fresh] = [value, insert].map((text) => text.split(/(?<=\n)/));
      let from = at;
      if (old.length !== fresh.length) changes.push(narrowed(at, value, insert));
      else old.forEach((line, number) => (changes.push(narrowed(from, line, fresh[number])), (from += line.length)));
    }
    if (!added) at += value.length;
  }
  return changes;
}

/**
 * A change, without the start and the end that stay.
 * @param {number} at
 * @param {string} old
 * @param {string} fresh
 */
function narrowed(at, old, fresh) {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  if (head && inPair(old, head)) head--;
  if (tail && inPair(old, old.length - tail)) tail--;
  return { from: at + head, to: at + old.length - tail, insert: fresh.slice(head, fresh.length - tail) };
}

/**
 * Whether an offset is between the two units of a letter such as an emoji.
 * @param {string} text
 * @param {number} offset
 */
const inPair = (text, offset) => (text.codePointAt(offset - 1) ?? 0) > 0xffff;
