// Running a search for better numbers, whichever tab is shown, and keeping and applying what it found.
/** @import { Applied, Chosen, Progress, Result, Step } from "./types.js" */
import { batch, effect, signal, untracked } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { runInSlices } from "../core/long-work.js";
import { call, Refusal } from "../core/python.js";
import { route } from "../core/route.js";
import { announce, notify } from "../core/ui.js";
import { callTo, edit, project, recall, remember, workId } from "../core/work.js";

/** Whether the Playtest tab shows the search, in place of playtests. */
export const balancing = signal(false);
export const chosen = signal(/** @type {Chosen} */ ({}));
export const result = signal(/** @type {Result | null} */ (null));
export const running = signal(/** @type {{ progress: Progress | null, restarted: boolean } | null} */ (null));

/** Why the latest search gave no report. */
export const cutShort = signal(/** @type {string | null} */ (null));
export const failure = signal(/** @type {Refusal | null} */ (null));

/** Stands for the search that is under way. @type {object | null} */
let current = null;
/** @type {Promise<unknown>} */
let ended = Promise.resolve();

const keep = () => void remember("balance", { result: result.peek(), begun: current !== null });

/** @param {Record<string, unknown>} asked the arguments of `balance.start`, less the game */
export async function begin(asked) {
  const text = project.peek();
  if (!text || current) return;
  const search = (current = {});
  batch(() => {
    running.value = { progress: null, restarted: false };
    cutShort.value = failure.value = null;
  });
  keep();
  announce("The search has begun.");
  try {
    const report = await play(search, { project: text, ...asked });
    if (current !== search || !report) return;
    result.value = { report, project: text, time: Date.now() };
    end();
    tell("The search is done.", "See the result", "info");
  } catch (error) {
    if (current !== search) return;
    failure.value = asRefusal(error);
    end();
    tell("The search could not be finished.", "See why", "error");
  }
}

export function stop() {
  cutShort.value =
    "You stopped the search, and nothing was changed. Search again with the same choices to go on from there.";
  announce(cutShort.value);
  end();
}

function end() {
  current = running.value = null;
  keep();
}

/** @type {(message: string, label: string, tone: "info" | "error") => void} */
function tell(message, label, tone) {
  if (route.peek().tab !== "playtest") {
    balancing.value = true;
    callTo("playtest", message, label, tone);
  } else if (balancing.peek()) announce(message);
  else notify(message, { tone, action: { label, run: () => (balancing.value = true) }, until: () => balancing.value });
}

/**
 * @param {object} search
 * @param {Record<string, unknown>} args
 */
async function play(search, args) {
  await ended; // or Python would not yet know of a stopped search that this one goes on from
  let restarted = false;
  const playing = runInSlices("balance.start", args, {
    wanted: () => current === search,
    onStep: (/** @type {Step} */ { progress }) => (running.value = { progress, restarted }),
    onRestart: () => (restarted = true),
  });
  ended = playing.catch(() => {});
  return playing;
}

/** All the changes are one edit, whichever files they fall in. */
export async function apply() {
  const [found, text] = [result.peek(), project.peek()];
  if (!found || !text) return;
  try {
    /** @type {Applied} */
    const { files, change } = await call("balance.apply", { project: text, values: found.report.values });
    if (project.peek() !== text) throw new Refusal("The game changed meanwhile. Please try that again.");
    batch(() => {
      edit(files, change.label);
      failure.value = null;
      result.value = {
        ...found,
        applied: { project: project.peek() ?? text, notes: change.notes, faults: change.faults },
      };
    });
    keep();
  } catch (error) {
    failure.value = asRefusal(error);
  }
}

/** A search and its result belong to one game. */
async function takeUpWork() {
  const id = workId.peek();
  if (current) notify("The search for better numbers was stopped, as you left its game.");
  current = running.value = result.value = failure.value = cutShort.value = null;
  balancing.value = false;
  chosen.value = {};
  const stored = await recall("balance");
  if (!stored || workId.peek() !== id) return;
  result.value ??= stored.result;
  if (!stored.begun || current) return;
  cutShort.value = "The last search had not finished when this game was closed.";
  keep();
}

effect(() => {
  void workId.value;
  void untracked(takeUpWork);
});
