// The version before this tab's edits, which comparisons start from. A reload must not move it.
/** @import { Project } from "../core/types.js" */
import { isProject } from "./text.js";

const KEY = "cardwright:original";

/**
 * What this tab first saw of a game, since it last opened another.
 * @param {string} game
 * @param {Project} now
 * @returns {Project}
 */
export function firstSeen(game, now) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (kept.game === game && isProject(kept.project) && kept.project.main === now.main) return kept.project;
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify({ game, project: now }));
  } catch {
    // then it lasts as long as the page
  }
  return now;
}
