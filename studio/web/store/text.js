// The open game's text, and its history of edits.
/** @import { Project } from "../core/types.js" */
import { batch, computed, signal } from "../vendor/vendor.js";

/** @typedef {{ project: Project, label: string }} Step */

const MOST_STEPS = 500;
const ONE_BREATH = 800; // ms; typing with no longer pause is undone as one

/** Null on the start page. A tab's `Panel` is mounted only while there is one. */
export const project = signal(/** @type {Project | null} */ (null));

/** As it was when this tab opened it. */
export const original = signal(/** @type {Project | null} */ (null));

const past = signal(/** @type {Step[]} */ ([]));
const future = signal(/** @type {Step[]} */ ([]));
let typedAt = -Infinity;

/** What `undo` and `redo` would change, in words; null if nothing. */
export const undoes = computed(() => past.value.at(-1)?.label ?? null);
export const redoes = computed(() => future.value.at(-1)?.label ?? null);

/**
 * For what is read back from the browser's stores, which may be damaged.
 * @param {Project | null | undefined} stored
 * @returns {stored is Project}
 */
export const isProject = (stored) =>
  typeof stored?.files?.[stored.main] === "string" &&
  Object.values(stored.files).every((text) => typeof text === "string");

/**
 * @param {Project | null} one
 * @param {Project | null} other
 */
export function same(one, other) {
  if (!one || !other || one === other) return one === other;
  const names = Object.keys(one.files);
  return (
    names.length === Object.keys(other.files).length && names.every((name) => one.files[name] === other.files[name])
  );
}

/**
 * @param {Project | null} opened
 * @param {Project | null} before what it is already an edit of, as after a reload
 */
export function reset(opened, before) {
  batch(() => {
    project.value = opened;
    original.value = before;
    past.value = future.value = [];
  });
}

/**
 * The one way to change the text. It can be undone, and is stored by itself.
 * @param {Record<string, string | null>} changed the new text of some files; null takes one out of the game
 * @param {string} label what was done, to follow "Undo: "
 * @param {{ typing?: boolean }} [options]
 */
export function edit(changed, label, { typing = false } = {}) {
  const before = project.peek();
  if (!before) return;
  const entries = Object.entries({ ...before.files, ...changed }).filter(([, text]) => text !== null);
  const after = { main: before.main, files: /** @type {Record<string, string>} */ (Object.fromEntries(entries)) };
  if (same(before, after)) return;
  const goesOn = typing && performance.now() - typedAt < ONE_BREATH && undoes.peek() === label;
  typedAt = typing ? performance.now() : -Infinity;
  batch(() => {
    if (!goesOn) past.value = [...past.peek().slice(1 - MOST_STEPS), { project: before, label }];
    future.value = [];
    project.value = after;
  });
}

/**
 * Files that were there all along, and that the rules have come to name. That is no edit.
 * @param {Record<string, string>} files
 */
export function addFiles(files) {
  const now = project.peek();
  if (now) project.value = { ...now, files: { ...now.files, ...files } };
}

/**
 * Take another version's files for the game's own, as one edit.
 * @param {Project} version
 * @param {string} label
 */
export function replaceWith(version, label) {
  const now = project.peek();
  if (!now) return;
  const gone = Object.keys(now.files).map((name) => [name, null]);
  const others = Object.entries(version.files).filter(([name]) => name !== version.main);
  edit({ ...Object.fromEntries([...gone, ...others]), [now.main]: version.files[version.main] }, label);
}

/**
 * @param {typeof past} from
 * @param {typeof past} to
 */
function step(from, to) {
  const taken = from.peek().at(-1);
  const now = project.peek();
  if (!taken || !now) return false;
  typedAt = -Infinity;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { project: now, label: taken.label }];
    project.value = taken.project;
  });
  return true;
}

/** Says whether there was anything to undo. */
export const undo = () => step(past, future);
export const redo = () => step(future, past);
