// The game that is open. Its text is the only source, and every tab changes it through `edit`.
/** @import { Check, Project, Tab } from "./types.js" */
import { computed, effect, signal } from "../vendor/vendor.js";
import { remember, workId } from "../store/opening.js";
import { project } from "../store/text.js";
import { asRefusal } from "./errors.js";
import { notify } from "./notices.js";
import { call } from "./python.js";
import { go, route } from "./route.js";

export { edit, original, project, redo, undo } from "../store/text.js";
export { begin, recall, remember, workId } from "../store/opening.js";

/** The latest check, with the text that it is of: that is not `project` while a newer one is under way. */
export const checked = signal(/** @type {(Check & { project: Project }) | null} */ (null));

/** Why the latest text could not be checked at all. */
export const checkFailure = signal(/** @type {string | null} */ (null));

const lastTitle = signal({ of: workId.peek(), title: "" });

/** The game's title when it last had no mistakes, or else its file's name. */
export const title = computed(() => {
  const last = lastTitle.value;
  return (last.of === workId.value && last.title) || (project.value?.main ?? "");
});

// For the list of games. It is noted again under a new address, since it may have come while the game was first stored.
const storedAs = computed(() => route.value.name);
effect(() => {
  void storedAs.value;
  const last = lastTitle.value;
  if (last.title && last.of === workId.peek()) void remember("title", last.title);
});

/**
 * Tell of something that is to be seen in another tab of this game, until one goes there or leaves the game.
 * @param {Tab} tab
 * @param {string} message
 * @param {string} label of the way there
 * @param {"info" | "error"} [tone]
 */
export function callTo(tab, message, label, tone = "info") {
  const of = workId.peek();
  const until = () => route.value.tab === tab || workId.value !== of;
  notify(message, { tone, action: { label, run: () => go(tab) }, until });
}

const PAUSE = 120; // ms without a key, before the text is checked
const LONG_PAUSE = 700; // and before Python is held up by a long search for a misspelled word
let checking = false;

async function check(hurried = true) {
  const text = project.peek();
  const of = workId.peek();
  if (checking || !text || (hurried && checked.peek()?.project === text)) return;
  checking = true;
  try {
    /** @type {Check} */
    const found = await call("rules.check", { project: text, hurried });
    if (found.provisional) setTimeout(() => project.peek() === text && check(false), LONG_PAUSE);
    if (of === workId.peek()) {
      checked.value = { ...found, project: text };
      if (found.title && found.title !== title.peek()) lastTitle.value = { of, title: found.title };
    }
    checkFailure.value = null;
  } catch (error) {
    checkFailure.value = asRefusal(error).message;
  }
  checking = false;
  if (project.peek() !== text) checkSoon();
}

let timer = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);

/** A long text keeps Python busy for longer, so it waits for a longer pause. */
function checkSoon() {
  const text = project.peek();
  clearTimeout(timer);
  if (text) timer = setTimeout(() => check(), checked.peek() ? PAUSE + text.files[text.main].length / 500 : 0);
}

effect(() => {
  void workId.value;
  checked.value = checkFailure.value = null;
});

effect(() => void (project.value && checkSoon()));
