// What can go wrong, in words that are fit to show.
/** @import { Diagnostic, Reply } from "./types.js" */

/** Something could not be done, for a reason that is fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Diagnostic[]} [diagnostics]
   */
  constructor(message, diagnostics = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** Python has lost what it kept, such as a match. Make it again from the text. */
export class Restarted extends Refusal {}

/** @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  console.error(error);
  return new Refusal(`Cardwright itself went wrong (${error}). Your text is safe.`);
}

/**
 * What a reply of Python's holds.
 * @template T
 * @param {string} text
 * @returns {T}
 */
export function unwrap(text) {
  const reply = /** @type {Reply<T>} */ (JSON.parse(text));
  if ("ok" in reply) return reply.ok;
  const { kind, message, diagnostics } = reply.error;
  if (kind === "fault") console.error(message);
  throw kind === "forgotten" ? new Restarted(message) : new Refusal(message, diagnostics);
}
