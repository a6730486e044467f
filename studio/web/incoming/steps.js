// What happens once Python has said what some files are.
/** @import { Project, Tab } from "../core/types.js" */
/** @import { Change, Game, Step } from "./types.js" */
import { signal } from "../vendor/vendor.js";
import { Refusal, asRefusal } from "../core/errors.js";
import { notify } from "../core/ui.js";
import { begin, edit, project, undo } from "../core/work.js";

/** The dialog that is shown. */
export const step = signal(/** @type {Step | null} */ (null));

export const close = () => void (step.value = null);

/** @param {unknown} error */
export const refuse = (error) => void (step.value = { kind: "refused", error: asRefusal(error) });

/** @param {string[]} files */
const askFor = (files) => void (step.value = files.length ? { kind: "lacking", files } : null);

/**
 * @param {Game} game
 * @returns {Tab}
 */
const tabFor = ({ title, made_of }) =>
  made_of === "list" ? "cards" : title === null && made_of !== "save" ? "rules" : "play";

/** @param {Game} game */
export async function openGame(game) {
  close();
  try {
    await begin(game.project, tabFor(game), { save: game.save });
    askFor(game.lacks);
  } catch (error) {
    refuse(error);
  }
}

/**
 * @param {Change} change
 * @param {Project | null} work the text that it was worked out for
 */
export function applyChange({ label, changed, lacks }, work) {
  if (project.peek() !== work) return refuse(new Refusal("The game changed meanwhile. Drop the file in again."));
  edit(changed, label);
  const made = project.peek();
  const run = () => (project.peek() === made ? undo() : notify("There are later edits. Undo those first."));
  notify(`Done: ${label}.`, { action: { label: "Undo", run } });
  askFor(lacks);
}
