// Asking Python, wherever it runs.
/** @import { Lane } from "./types.js" */
import { Refusal, unwrap } from "./errors.js";
import { isSite } from "./home.js";

export { Refusal, Restarted } from "./errors.js";

const link = isSite ? import("./worker-link.js") : import("./server-link.js");

/**
 * Throws `Refusal`, which is a `Restarted` if Python has lost what it kept. It waits while Python loads.
 * @template T
 * @param {string} op such as "rules.check"
 * @param {Record<string, unknown>} [args]
 * @param {Lane} [lane]
 * @returns {Promise<T>}
 */
export async function call(op, args = {}, lane = "main") {
  const request = JSON.stringify({ op, args });
  return unwrap(await (await link).send(lane, request));
}

/** @type {Map<string, Promise<unknown>>} */
const fetched = new Map();

/**
 * A document that never changes, and needs no Python.
 * @template T
 * @param {string} name
 * @returns {Promise<T>}
 */
export function fixed(name) {
  if (!fetched.has(name)) fetched.set(name, fetchDocument(name));
  return /** @type {Promise<T>} */ (fetched.get(name));
}

/** @param {string} name */
async function fetchDocument(name) {
  const path = name.split("/").map(encodeURIComponent).join("/");
  try {
    const response = await fetch(new URL(`../data/${path}.${isSite ? "bin" : "json"}`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    // The site compresses them itself, since its host may not.
    const body = isSite ? response.body?.pipeThrough(new DecompressionStream("gzip")) : response.body;
    return await new Response(body).json();
  } catch {
    fetched.delete(name);
    throw new Refusal("This could not be loaded. Check the address and your connection, and try again.");
  }
}

export const BUNDLED = "bundled:";

/**
 * The text of a file that comes with Cardwright.
 * @param {string} file such as "bundled:games/cuttle.rules"
 * @returns {Promise<string>}
 */
export const bundledText = (file) => fixed(`files/${file.slice(BUNDLED.length)}`);
