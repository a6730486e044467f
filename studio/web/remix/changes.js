// Changes wait in line, and each is worked out on the text that the one before it left.
/** @import { Project } from "../core/types.js" */
/** @import { Refusal } from "../core/errors.js" */
/** @import { Change, Changed, Controls, Knob } from "./types.js" */
import { batch, effect, signal } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { call } from "../core/python.js";
import { route } from "../core/route.js";
import { announce, notify } from "../core/ui.js";
import { callTo, edit, original, project } from "../core/work.js";

/** @typedef {{ knob: Knob<unknown>, update: (value: unknown) => unknown }} Wish */

/** The controls of the latest text that had no mistakes. */
export const shown = signal(/** @type {{ of: Project, controls: Controls } | null} */ (null));

/** Why the present text has no controls. */
export const trouble = signal(/** @type {Refusal | null} */ (null));

/** What came of the last wish, and the text that it left. */
export const outcome = signal(/** @type {{ of: Project, change?: Change, refusal?: Refusal } | null} */ (null));

/** A change that breaks the game, which waits for a yes or a no. */
export const question = signal(/** @type {{ change: Change, answer: (yes: boolean) => void } | null} */ (null));

export const wishes = signal(/** @type {Wish[]} */ ([]));
let running = false;

// Other work has been opened.
effect(() => {
  void original.value;
  if (wishes.peek().length) notify("Your last change was not made, as you left its game while it was being tried.");
  question.peek()?.answer(false);
  shown.value = trouble.value = outcome.value = null;
  wishes.value = [];
});

/**
 * @template T
 * @param {Knob<T>} knob
 * @param {(value: T) => T} update is given the value as it is when its turn comes
 */
export function wish(knob, update) {
  wishes.value = [...wishes.peek(), /** @type {Wish} */ ({ knob, update })];
  void run();
}

/**
 * The value that a knob will have, once the waiting wishes are granted.
 * @template T
 * @param {Knob<T>} knob
 * @param {Controls} controls
 */
export function expected(knob, controls) {
  const own = wishes.value.filter((each) => each.knob.key === knob.key);
  return own.reduce((value, { update }) => /** @type {T} */ (update(value)), knob.read(controls));
}

/** Bring the controls up to date with the text, and grant what is wished. */
export async function run() {
  if (running) return;
  running = true;
  for (let text = project.peek(); text; text = project.peek()) {
    if (shown.peek()?.of !== text) {
      if (!(await refresh(text))) break;
    } else if (wishes.peek().length) await grant(text);
    else {
      trouble.value = null;
      break;
    }
  }
  running = false;
}

/**
 * Says whether there is reason to go on.
 * @param {Project} text
 */
async function refresh(text) {
  try {
    /** @type {Controls} */
    const controls = await call("remix.controls", { project: text, original: original.peek() });
    if (project.peek() === text) shown.value = { of: text, controls };
    return true;
  } catch (error) {
    if (project.peek() !== text) return true;
    trouble.value = asRefusal(error);
    wishes.value = [];
    return false;
  }
}

/**
 * Grant the first wish, with those for the same knob that follow it. If the text changes meanwhile, they stay in line.
 * @param {Project} text
 */
async function grant(text) {
  const line = wishes.peek();
  const { knob } = line[0];
  const other = line.findIndex((each) => each.knob.key !== knob.key);
  const taken = other < 0 ? line : line.slice(0, other);
  const done = () => (wishes.value = wishes.peek().filter((each) => !taken.includes(each)));
  try {
    const before = knob.read(/** @type {Controls} */ (shown.peek()?.controls));
    const [op, args] = knob.ask(taken.reduce((value, { update }) => update(value), before));
    /** @type {Changed} */
    const { change, controls } = await call(op, { project: text, original: original.peek(), ...args });
    if (project.peek() !== text) return;
    if (change.faults.length && !(await agreed(change))) return void done();
    if (project.peek() !== text) return;
    batch(() => {
      done();
      if (change.text === text.files[text.main]) return;
      edit({ [text.main]: change.text }, change.label);
      const of = /** @type {Project} */ (project.peek());
      shown.value = { of, controls };
      outcome.value = { of, change };
      announce([`${change.label}.`, ...change.notes, ...change.warnings.map((each) => `${each.problem}.`)].join(" "));
    });
  } catch (error) {
    if (project.peek() !== text) return;
    done();
    outcome.value = { of: text, refusal: asRefusal(error) };
    callBack("Your last change could not be made.");
  }
}

/**
 * @param {Change} change
 * @returns {Promise<boolean>}
 */
function agreed(change) {
  callBack("Your last change is not made yet, since it would break the game.");
  return new Promise((resolve) => {
    question.value = { change, answer: (yes) => ((question.value = null), resolve(yes)) };
  });
}

/**
 * For someone who has gone on to another tab.
 * @param {string} message
 */
function callBack(message) {
  if (route.peek().tab !== "remix") callTo("remix", message, "See why", "error");
}
