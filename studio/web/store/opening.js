// Which game is open: the one that the address names.
/** @import { Project, Tab } from "../core/types.js" */
/** @import { Route } from "../core/route.js" */
import { batch, effect, signal, untracked } from "../vendor/vendor.js";
import { Refusal, asRefusal } from "../core/errors.js";
import { isSite } from "../core/home.js";
import { notify } from "../core/notices.js";
import { fixed } from "../core/python.js";
import { navigate, route } from "../core/route.js";
import { randomId } from "./database.js";
import * as journal from "./journal.js";
import { Keeper } from "./keeper.js";
import { readNote, writeNote } from "./notes.js";
import { firstSeen } from "./original.js";
import { shelf } from "./shelf.js";
import { addFiles, original, project, replaceWith, reset } from "./text.js";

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
 * @param {string} name
 * @param {unknown} value plain data
 */
export async function remember(name, value) {
  const open = keeper.peek();
  if (open) await writeNote(open.id, name, value);
}

/**
 * @template T
 * @param {string} name
 * @returns {Promise<T | undefined>}
 */
export async function recall(name) {
  const open = keeper.peek();
  return /** @type {T | undefined} */ (open ? await readNote(open.id, name) : undefined);
}

/**
 * Open a new game. A draft is stored only once it is edited.
 * @param {Project} text
 * @param {Tab} tab
 * @param {{ draft?: boolean, notes?: Record<string, unknown> }} [options] `notes` are there to `recall` from the start
 */
export async function begin(text, tab, { draft = false, notes = {} } = {}) {
  const from = route.peek();
  const stays = draft && !keeper.peek() && (from.kind === "link" || from.kind === "bundled");
  const id = DRAFT + (stays ? digest(JSON.stringify(text)) : randomId());
  const [where, named] = await Promise.all([shelf.where(), shelf.named(text)]);
  const noted = Object.entries(draft && !stays ? { ...notes, draft: named } : notes);
  await Promise.all(noted.map(([name, value]) => writeNote(id, name, value)));
  if (stays && route.peek().name !== from.name) return;
  const to = stays ? route.peek() : { kind: /** @type {const} */ ("game"), name: id, tab };
  place = to;
  batch(() => {
    show(new Keeper(where, id, named, draft ? named : null, null));
    navigate(to);
  });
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
  const draft = /** @type {Project | undefined} */ (await readNote(id, "draft"));
  if (!draft) throw new Refusal("This game was never stored under this address. Look for it on the start page.");
  return new Keeper(where, id, draft, draft, null);
}

/**
 * Keep the open game in step with the address, from now on.
 * @param {Record<"link" | "given", (name: string) => Promise<void>>} openers which `begin` a game, or throw `Refusal`
 */
export function followAddress(openers) {
  /** @param {Route} to */
  async function open(to) {
    if (to.kind === "game") {
      const opened = await keeperOf(to.name);
      if (place === to) show(opened);
    } else if (to.kind === "bundled") {
      const { copy } = /** @type {{ copy: Project }} */ (await fixed(`games/${to.name}`));
      if (place === to) await begin(copy, to.tab, { draft: true });
    } else if (to.kind !== "start") {
      await openers[to.kind](to.name);
    }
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
