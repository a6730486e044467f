// Running a playtest or a comparison, whichever tab is shown, and keeping what it found.
/** @import { Project } from "../core/types.js" */
/** @import { Kept, Kind, Result, Running, Settings, Step } from "./types.js" */
import { batch, effect, signal, untracked } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { runInSlices } from "../core/long-work.js";
import { call, Refusal } from "../core/python.js";
import { route } from "../core/route.js";
import { announce, notify } from "../core/ui.js";
import { callTo, original, project, recall, remember, workId } from "../core/work.js";

/** @typedef {{ kind: Kind, project: Project, args: Record<string, unknown>, cancelled: boolean }} Run */

/** @type {Kept} */
const NOTHING = { results: {}, shown: "playtest", begun: null };
export const NAMES = { playtest: "playtest", compare: "comparison" };

export const kept = signal(NOTHING);
export const running = signal(/** @type {Running | null} */ (null));

/** Why the latest run gave no full report. What a cancelled one `found` is shown apart, and never kept. */
export const cutShort = signal(/** @type {{ message: string, found?: Result } | null} */ (null));
export const failure = signal(/** @type {Refusal | null} */ (null));

/** What the designer chose for this game; the rest is as usual. */
export const chosen = signal(/** @type {Partial<Settings & { byExperts: boolean }>} */ ({}));

/** @type {Run | null} */
let latest = null;

/** @param {Partial<Kept>} changes */
export function keep(changes) {
  kept.value = { ...kept.peek(), ...changes };
  void remember("playtest", kept.peek());
}

/**
 * @param {Kind} kind
 * @param {Settings} settings
 */
export async function begin(kind, settings) {
  const text = project.peek();
  if (!text || running.peek()) return;
  const args = {
    project: text,
    ...settings,
    ...(kind === "compare" && !settings.card && { original: original.peek() }),
  };
  const run = (latest = { kind, project: text, args, cancelled: false });
  batch(() => {
    running.value = { kind, progress: null, restarted: false };
    cutShort.value = failure.value = null;
    keep({ begun: kind });
  });
  announce(`The ${NAMES[kind]} has begun.`);
  try {
    const report = await play(run);
    if (latest === run && report) finish(run, { report, project: text, time: Date.now() });
  } catch (error) {
    if (latest === run && !run.cancelled) fail(run, asRefusal(error));
  }
}

/** Start the lab's Python while the designer is still choosing. If it cannot start, the run will say so. */
export function prepare() {
  if (!running.peek()) call("playtest.choices", { project: project.peek() }, "lab").catch(() => {});
}

export function cancel() {
  if (!latest || !running.peek()) return;
  latest.cancelled = true;
  const message = `You cancelled the ${NAMES[latest.kind]}.`;
  batch(() => {
    cutShort.value = { message };
    end();
  });
  announce(message);
}

function end() {
  running.value = null;
  keep({ begun: null });
}

/** @param {Run} run */
function play(run) {
  const { kind, args } = run;
  const operation = args.card ? "playtest.sweep" : kind === "compare" ? "playtest.compare" : "playtest.start";
  let restarted = false;
  return runInSlices(operation, args, {
    wanted: () => !run.cancelled,
    onStep: (/** @type {Step} */ { progress, first }) => (running.value = { kind, progress, first, restarted }),
    onRestart() {
      restarted = true;
      running.value = { kind, progress: null, restarted };
    },
  });
}

/**
 * @param {Run} run
 * @param {Result} result
 */
function finish({ kind }, result) {
  if (result.report.interrupted) {
    cutShort.value = { message: `You cancelled the ${NAMES[kind]}.`, found: result };
    return;
  }
  batch(() => {
    running.value = cutShort.value = null;
    keep({ results: { ...kept.peek().results, [kind]: result }, shown: kind, begun: null });
  });
  if (isShown()) announce(`The ${NAMES[kind]} is done. ${result.report.findings[0]?.text ?? ""}`);
  else callTo("playtest", `The ${NAMES[kind]} is done.`, "See the report");
}

/**
 * @param {Run} run
 * @param {Refusal} error
 */
function fail({ kind }, error) {
  const message = `The ${NAMES[kind]} could not be finished.`;
  batch(() => {
    failure.value = new Refusal(`${message} ${error.message}`, error.diagnostics);
    end();
  });
  if (!isShown()) callTo("playtest", message, "See why", "error");
}

const isShown = () => route.peek().tab === "playtest";

/** A run and its reports belong to one game. */
async function takeUpWork() {
  const id = workId.peek();
  const left = running.peek();
  if (left) notify(`The ${NAMES[left.kind]} was stopped, as you left its game.`);
  if (latest) latest.cancelled = true;
  latest = null;
  kept.value = NOTHING;
  running.value = failure.value = cutShort.value = null;
  chosen.value = {};
  const stored = await recall("playtest");
  if (!stored || workId.peek() !== id) return;
  if (latest) return keep({ results: { ...stored.results, ...kept.peek().results } });
  kept.value = { ...stored, results: { ...stored.results } };
  if (!stored.begun) return;
  cutShort.value = { message: `The last ${NAMES[stored.begun]} had not finished when this game was closed.` };
  keep({ begun: null });
}

effect(() => {
  void workId.value;
  void untracked(takeUpWork);
});
