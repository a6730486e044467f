/** @import { Project } from "../core/types.js" */
import { call } from "../core/python.js";
import { begin } from "../core/work.js";

/**
 * The game is a draft: nothing is stored until it is edited. Throws `Refusal`, which the shell shows in place of the game.
 * @param {string} payload
 */
export async function openLink(payload) {
  /** @type {Project} */
  const project = await call("link.read", { payload });
  await begin(project, "play", { draft: true });
}
