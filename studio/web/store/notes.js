// What the tabs keep beside a game's text, such as a match in progress.
import { asRefusal } from "../core/errors.js";
import { notify } from "../core/notices.js";
import { inDatabase } from "./database.js";
import { keyOf } from "./shelf.js";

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

/** @type {(id: string, name: string, value: unknown) => Promise<void>} */
export const writeNote = (id, name, value) =>
  inTurn(async () => {
    try {
      const key = await keyOf(id);
      await inDatabase((database) => database.put("notes", value, [key, name]));
      held.get(id)?.delete(name);
    } catch (error) {
      held.set(id, (held.get(id) ?? new Map()).set(name, value));
      if (!warned) notify(`A game in play or a playtest will not outlast this page. ${asRefusal(error).message}`);
      warned = true;
    }
  });

/** @type {(id: string, name: string) => Promise<unknown>} */
export const readNote = (id, name) =>
  inTurn(async () => {
    if (held.get(id)?.has(name)) return held.get(id)?.get(name);
    const key = await keyOf(id);
    return inDatabase((database) => database.get("notes", [key, name]));
  }).catch(() => undefined);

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
        for (const each of await store.getAllKeys(IDBKeyRange.bound([old], [old, []]))) {
          await store.put(await store.get(each), [key, each[1]]);
          await store.delete(each);
        }
      };
      await Promise.all([move(), done]);
    });
  });
