// What the tabs keep beside a game's text, such as a match in progress.
/** @import { Notes } from "./types.js" */
import { asRefusal } from "../core/errors.js";
import { notify } from "../core/notices.js";
import { inDatabase } from "./database.js";
import { keyOf } from "./shelf.js";

/**
 * Raise a note's format when its shape changes, and convert the older one in `readNote`. A note in a format that this
 * release does not know counts as none.
 * @type {Record<keyof Notes, number>}
 */
const FORMATS = { title: 1, draft: 1, match: 1, lesson: 1, pictures: 1, playtest: 1, balance: 1 };

/** @type {Map<string, Map<string, unknown>>} by game: notes that the store would not take */
const held = new Map();
let warned = false;
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * One thing at a time, in the order of asking, so that no note is read or written while it moves.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = last.then(work);
  last = done.catch(() => {});
  return done;
}

/** @type {<Name extends keyof Notes>(id: string, name: Name, value: Notes[Name]) => Promise<void>} */
export const writeNote = (id, name, value) =>
  inTurn(async () => {
    try {
      const key = await keyOf(id);
      await inDatabase((database) => database.put("notes", { format: FORMATS[name], value }, [key, name]));
      held.get(id)?.delete(name);
    } catch (error) {
      held.set(id, (held.get(id) ?? new Map()).set(name, value));
      if (!warned) notify(`A game in play or a playtest will not outlast this page. ${asRefusal(error).message}`);
      warned = true;
    }
  });

/**
 * @template {keyof Notes} Name
 * @param {string} id
 * @param {Name} name
 */
export async function readNote(id, name) {
  const found = await inTurn(async () => {
    if (held.get(id)?.has(name)) return held.get(id)?.get(name);
    const key = await keyOf(id);
    const note = await inDatabase((database) => database.get("notes", [key, name]));
    return note?.format === FORMATS[name] ? note.value : undefined;
  }).catch(() => undefined);
  return /** @type {Notes[Name] | undefined} */ (found);
}

/**
 * When a draft becomes a game of its own.
 * @type {(from: string, to: string) => Promise<void>}
 */
export const moveNotes = (from, to) =>
  inTurn(async () => {
    held.set(to, held.get(from) ?? new Map());
    held.delete(from);
    const [old, key] = await Promise.all([keyOf(from), keyOf(to)]);
    await inDatabase(async (database) => {
      const { store, done } = database.transaction("notes", "readwrite");
      const move = async () => {
        await store.delete(IDBKeyRange.bound([key], [key, []])); // of an earlier file that had this name
        for await (const note of store.iterate(IDBKeyRange.bound([old], [old, []]))) {
          await store.put(note.value, [key, note.key[1]]);
          await note.delete();
        }
      };
      await Promise.all([move(), done]);
    });
  });
