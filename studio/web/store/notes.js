// What the tabs keep beside a game's text, such as a match in progress.
import { asRefusal } from "../core/errors.js";
import { notify } from "../core/notices.js";
import { inDatabase } from "./database.js";
import { keyOf } from "./shelf.js";

/** @type {Map<string, Map<string, unknown>>} by game: notes that the store does not have, or not yet */
const held = new Map();
let warned = false;

/**
 * @param {string} id
 * @param {string} name
 * @param {unknown} value
 */
export async function writeNote(id, name, value) {
  const notes = held.get(id) ?? new Map();
  held.set(id, notes.set(name, value));
  try {
    const key = await keyOf(id);
    await inDatabase((database) => database.put("notes", value, [key, name]));
    if (notes.get(name) === value) notes.delete(name);
  } catch (error) {
    if (!warned) notify(`A game in play or a playtest will not outlast this page. ${asRefusal(error).message}`);
    warned = true;
  }
}

/**
 * @param {string} id
 * @param {string} name
 */
export async function readNote(id, name) {
  if (held.get(id)?.has(name)) return held.get(id)?.get(name);
  const read = async () => {
    const key = await keyOf(id);
    return inDatabase((database) => database.get("notes", [key, name]));
  };
  return read().catch(() => undefined);
}

/**
 * When a draft becomes a game of its own. What has been noted of that game meanwhile stands.
 * @param {string} from
 * @param {string} to
 */
export async function moveNotes(from, to) {
  held.set(to, new Map([...(held.get(from) ?? []), ...(held.get(to) ?? [])]));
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
}
