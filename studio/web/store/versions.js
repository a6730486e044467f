// Earlier versions of each game.
/** @import { Project } from "../core/types.js" */
import { inDatabase } from "./database.js";
import { keyOf } from "./shelf.js";
import { isProject, same } from "./text.js";

const ALL_KEPT = 40; // the newest; of older ones, the first of each hour
const MOST_KEPT = 200;
const HOUR = 3_600_000;

/**
 * Newest first.
 * @param {string} id
 */
export async function versionsOf(id) {
  const game = await keyOf(id);
  const stored = await inDatabase((database) => database.getAllFromIndex("versions", "game", game));
  return stored.filter((version) => isProject(version.project)).reverse();
}

/**
 * Throws `Refusal`.
 * @param {string} id
 * @param {Project} project
 * @param {string} label
 */
export async function keepVersion(id, project, label) {
  const game = await keyOf(id);
  const earlier = await versionsOf(id);
  if (same(earlier[0]?.project ?? null, project)) return;
  await inDatabase(async (database) => {
    const keys = (await database.getAllKeysFromIndex("versions", "game", game)).reverse();
    await database.add("versions", { game, time: Date.now(), label, project });
    if (keys.length !== earlier.length) return; // another tab is at it too, or one is damaged
    const hour = (/** @type {number} */ at) => Math.floor(earlier[at].time / HOUR);
    const spare = (/** @type {number} */ at) => at >= MOST_KEPT || (at >= ALL_KEPT && hour(at) === hour(at + 1));
    for (const key of keys.slice(0, -1).filter((_, at) => spare(at))) await database.delete("versions", key);
  });
}

/**
 * How much of the text an edit took out, in letters.
 * @param {Project} before
 * @param {Project} after
 */
export function lettersLost(before, after) {
  return Object.entries(before.files).reduce((sum, [name, old]) => {
    const now = after.files[name] ?? "";
    const most = Math.min(old.length, now.length);
    let start = 0;
    let end = 0;
    while (start < most && old[start] === now[start]) start++;
    while (start + end < most && old.at(-1 - end) === now.at(-1 - end)) end++;
    return sum + old.length - start - end;
  }, 0);
}
