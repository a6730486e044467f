// Running a search for better numbers, whichever tab is shown, and keeping and applying what it found.
/** @import { Applied, Chosen, Progress, Reading, Result, Step } from "./types.js" */
import { batch, effect, signal, untracked } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { call, Refusal, Restarted } from "../core/python.js";
import { route } from "../core/route.js";
import { announce, notify } from "../core/ui.js";
import { callTo, edit, project, recall, remember, workId } from "../core/work.js";

const KEY = "balance";
const MOST_RESTARTS = 2;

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

const keep = () => void remember(KEY, { result: result.peek(), begun: current !== null });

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
    const report = await playThroughRestarts(search, { project: text, ...asked });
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
  cutShort.value = "You stopped the search. Nothing was changed.";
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
 * The same seed gives the same search, so one that Python has lost is played again from its start.
 * No timer stands between the slices, since a browser slows those of a page that is out of sight.
 * @param {object} search
 * @param {Record<string, unknown>} args
 * @returns {Promise<Reading | null>}
 */
async function playThroughRestarts(search, args) {
  for (let restarts = 0; ; restarts++) {
    try {
      /** @type {string} */
      const run = await call("balance.start", args, "lab");
      while (current === search) {
        /** @type {Step} */
        const { progress, report } = await call("balance.advance", { run }, "lab");
        if (report) return report;
        if (current === search) running.value = { progress, restarted: restarts > 0 };
      }
      return await call("balance.stop", { run }, "lab");
    } catch (error) {
      if (!(error instanceof Restarted) || current !== search || restarts === MOST_RESTARTS) throw error;
    }
  }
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
  const stored = await recall(KEY);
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
