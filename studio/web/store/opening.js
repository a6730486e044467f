// Which game is open: the one that the address names.
/** @import { Project, Tab } from "../core/types.js" */
/** @import { Route } from "../core/route.js" */
/** @import { Notes } from "./types.js" */
import { batch, effect, signal, untracked } from "../vendor/vendor.js";
import { Refusal, asRefusal } from "../core/errors.js";
import { isSite } from "../core/home.js";
import { notify } from "../core/notices.js";
import { call, fixed } from "../core/python.js";
import { navigate, route } from "../core/route.js";
import { randomId } from "./database.js";
import * as journal from "./journal.js";
import { Keeper } from "./keeper.js";
import { readNote, writeNote } from "./notes.js";
import { firstSeen } from "./original.js";
import { shelf } from "./shelf.js";
import { addFiles, isProject, original, project, replaceWith, reset } from "./text.js";

const DRAFT = "draft:"; // starts the id of a game that its home does not have
const BETWEEN_LOOKS = 1500; // ms, for changes made elsewhere

export const keeper = signal(/** @type {Keeper | null} */ (null));

/** New each time that a game is opened, and the same for as long as it stays open. */
export const workId = signal(/** @type {string | null} */ (null));

/** Why the game that the address names could not be opened. */
export const openingFailure = signal(/** @type {Refusal | null} */ (null));

/** @type {Pick<Route, "kind" | "name">} what is open, or being opened */
let place = { kind: "start", name: "" };

/**
 * Keep something with the open game, across reloads.
 * @template {keyof Notes} Name
 * @param {Name} name
 * @param {Notes[Name]} value
 */
export async function remember(name, value) {
  const open = keeper.peek();
  if (open) await writeNote(open.id, name, value);
}

/**
 * @template {keyof Notes} Name
 * @param {Name} name
 */
export async function recall(name) {
  const open = keeper.peek();
  return open ? readNote(open.id, name) : undefined;
}

/**
 * Open a new game.
 * @param {Project} text
 * @param {Tab} tab
 * @param {{ draft?: boolean, save?: string | null }} [options] a `draft` is stored only once it is edited, and `save` is
 *   a match to take up
 */
export async function begin(text, tab, { draft = false, save } = {}) {
  const id = DRAFT + randomId();
  const [where, named] = await Promise.all([shelf.where(), shelf.named(text)]);
  if (draft) await writeNote(id, "draft", named);
  if (save) await writeNote(id, "match", { save });
  const to = { kind: /** @type {const} */ ("game"), name: id, tab };
  place = to;
  batch(() => {
    show(new Keeper(where, id, named, draft ? named : null, null));
    navigate(to);
  });
}

/**
 * A bundled game, or one from a link, is a draft whose id follows from its address, so that its notes are found again.
 * @param {Route} at
 * @param {Project} text
 */
async function draftOf({ kind, name }, text) {
  const [where, named] = await Promise.all([shelf.where(), shelf.named(text)]);
  return new Keeper(where, `${DRAFT}${kind}:${kind === "link" ? digest(name) : name}`, named, named, null);
}

/** @param {string} text */
function digest(text) {
  let sum = 0xcbf29ce484222325n; // FNV-1a
  for (const byte of new TextEncoder().encode(text)) sum = BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  return sum.toString(36);
}

/** @param {Keeper | null} opened */
function show(opened) {
  const left = keeper.peek();
  if (left) {
    left.listener = null;
    void left.sync();
  }
  const base = opened && firstSeen(`${opened.where}/${opened.id}`, opened.text);
  if (opened) recover(opened);
  batch(() => {
    keeper.value = opened;
    workId.value = opened && randomId();
    openingFailure.value = null;
    reset(opened?.text ?? null, base);
  });
  if (opened) opened.listener = listener;
}

/** @param {Keeper} opened */
function recover(opened) {
  const [key, unsaved] = journal.entries(opened.where).find(([, each]) => each.id === opened.id) ?? [];
  if (!key || !unsaved) return;
  journal.remove(key);
  opened.recover(unsaved);
}

/** @type {import("./keeper.js").Listener} */
const listener = {
  created(id) {
    if (place.kind !== "game")
      notify(`You changed it, so this is now your own copy, ${isSite ? "kept in this browser" : id}.`);
    place = { kind: "game", name: id };
    const before = original.peek();
    if (before) firstSeen(`${keeper.peek()?.where}/${id}`, before);
    navigate({ ...route.peek(), ...place }, { replace: true });
  },
  replaced(text) {
    replaceWith(text, "the change made elsewhere");
    if (keeper.peek()?.state.peek().status !== "conflict")
      notify("This game was changed elsewhere. You now have that change.");
  },
  found: addFiles,
};

/** @param {string} id */
async function keeperOf(id) {
  const where = await shelf.where();
  if (!id.startsWith(DRAFT)) {
    const stored = await shelf.open(id);
    for (const note of stored.notes ?? []) notify(note, { tone: "error" });
    return new Keeper(where, id, stored.project, stored.project, stored);
  }
  const unsaved = journal.entries(where).find(([, each]) => each.id === id)?.[1];
  if (unsaved) return new Keeper(where, id, unsaved.project, unsaved.base, null);
  const draft = await readNote(id, "draft");
  if (isProject(draft)) return new Keeper(where, id, draft, draft, null);
  throw new Refusal("This game was never stored under this address. Look for it on the start page.");
}

/**
 * Throws `Refusal`.
 * @param {Route} to
 */
async function keeperAt(to) {
  if (to.kind === "game") return keeperOf(to.name);
  if (to.kind === "link") return draftOf(to, await call("link.read", { payload: to.name }));
  return draftOf(to, /** @type {{ copy: Project }} */ (await fixed(`games/${to.name}`)).copy);
}

/**
 * Keep the open game in step with the address, from now on.
 * @param {(name: string) => Promise<void>} openGiven for the file that the command was given; it may throw `Refusal`
 */
export function followAddress(openGiven) {
  /** @param {Route} to */
  async function open(to) {
    if (to.kind === "start") return;
    if (to.kind === "given") return openGiven(to.name);
    const opened = await keeperAt(to);
    if (place === to) show(opened);
  }

  effect(() => {
    const to = route.value;
    if (to.kind === place.kind && to.name === place.name) return;
    place = to;
    untracked(() => {
      show(null);
      open(to).catch((error) => place === to && (openingFailure.value = asRefusal(error)));
    });
  });

  effect(() => {
    const text = project.value;
    if (text) untracked(() => keeper.peek()?.changed(text));
  });

  const look = () => void keeper.peek()?.sync();
  setInterval(() => document.hidden || look(), BETWEEN_LOOKS);
  addEventListener("visibilitychange", look);
  addEventListener("focus", look);
}
