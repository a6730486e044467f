// The browser's own store. On the static site it holds the games; in both homes, earlier versions and notes.
/** @import { IDBPDatabase } from "idb" */
/** @import { Schema } from "./types.js" */
import { openDB } from "../vendor/vendor.js";
import { Refusal } from "../core/errors.js";

// To change the shape of a game or of a version, raise this, and have `upgrade` convert what is stored. Tabs of an older
// release are then shut out. Notes have formats of their own, in notes.js.
const FORMAT = 1;

/** @type {Promise<IDBPDatabase<Schema>> | null} */
let opened = null;

/** @returns {Promise<IDBPDatabase<Schema>>} */
async function open() {
  return openDB("cardwright", FORMAT, {
    upgrade(database) {
      database.createObjectStore("games", { keyPath: "id" });
      database.createObjectStore("versions", { autoIncrement: true }).createIndex("game", "game");
      database.createObjectStore("notes");
    },
    // A newer release waits to upgrade the store.
    blocking() {
      void opened?.then((database) => database.close());
      opened = null;
    },
  });
}

/**
 * Throws `Refusal`, which says what is wrong with the store.
 * @template T
 * @param {(database: IDBPDatabase<Schema>) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function inDatabase(use) {
  try {
    return await use(await (opened ??= open()));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const name = error instanceof Error ? error.name : "";
    if (name === "QuotaExceededError") throw new Refusal("This browser has no room left for it.");
    if (name === "VersionError") throw new Refusal("A newer Cardwright has used this browser. Load the page again.");
    opened = null;
    throw new Refusal("This browser does not let the page keep anything, as in some private windows.");
  }
}

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (each) => each.toString(36)).join("");
