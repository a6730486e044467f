// Text that has yet to reach its home. It is written at once, with no waiting, so even a sudden reload loses no key.
/** @import { Unsaved } from "./types.js" */
import { randomId } from "./database.js";
import { isProject } from "./text.js";

const PREFIX = "cardwright:unsaved:1:"; // 1 is the format of `Unsaved`
const PAGE = randomId(); // two tabs keep apart

/** @type {Map<string, Unsaved>} what the browser would not take */
const held = new Map();

/** @param {string} where the folder, if any */
const start = (where) => `${PREFIX}${JSON.stringify(where)}`;

/**
 * Says whether it will outlast the page.
 * @param {string} where
 * @param {Unsaved} entry
 */
export function write(where, entry) {
  const key = `${start(where)}${entry.id}:${PAGE}`;
  try {
    localStorage.setItem(key, JSON.stringify(entry));
    held.delete(key);
    return true;
  } catch {
    held.set(key, entry);
    return false;
  }
}

/**
 * @param {string} where
 * @param {string} id
 */
export const clear = (where, id) => remove(`${start(where)}${id}:${PAGE}`);

/** @param {string} key */
export function remove(key) {
  held.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // then nothing was written there either
  }
}

/**
 * Of every page, newest first.
 * @param {string} where
 * @returns {[string, Unsaved][]}
 */
export function entries(where) {
  /** @type {[string, Unsaved][]} */
  const found = [];
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(start(where)))) {
      const entry = read(key);
      if (entry) found.push([key, entry]);
    }
  } catch {
    // the browser keeps nothing
  }
  return [...new Map([...found, ...held])].sort(([, one], [, other]) => other.time - one.time);
}

/**
 * Null if it is damaged.
 * @param {string} key
 * @returns {Unsaved | null}
 */
function read(key) {
  try {
    const { id, time, project, base, sent } = JSON.parse(localStorage.getItem(key) ?? "");
    const whole = isProject(project) && [base, sent].every((each) => each === null || isProject(each));
    return whole && typeof id === "string" && typeof time === "number" ? { id, time, project, base, sent } : null;
  } catch {
    return null;
  }
}

addEventListener("beforeunload", (event) => held.size && event.preventDefault());
