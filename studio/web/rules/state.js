// What the Rules tab keeps while another tab is shown.
/** @import { Project } from "../core/types.js" */
import { computed, effect, signal } from "../vendor/vendor.js";
import { BUNDLED } from "../core/python.js";
import { checked, original, project, workId } from "../core/work.js";

export const chosenFile = signal("");

/** @param {string} file */
export const isBundled = (file) => file.startsWith(BUNDLED);

/** The rules file in the editor. */
export const shownFile = computed(() => {
  const [file, game] = [chosenFile.value, project.value];
  return isBundled(file) || (game && Object.hasOwn(game.files, file)) ? file : (game?.main ?? "");
});

export const cursorLine = signal(1);

/** The latest text that had no mistakes; until there is one, the text that was opened. */
export const lastGood = signal(/** @type {Project | null} */ (null));

effect(() => {
  void workId.value;
  lastGood.value = original.peek();
  chosenFile.value = "";
});

effect(() => {
  const check = checked.value;
  if (check?.valid && check.project.main === project.peek()?.main) lastGood.value = check.project;
});
