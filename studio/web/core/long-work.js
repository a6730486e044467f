// Work that takes the lab's Python a while: it is started, and then asked for one slice after another.
import { Restarted } from "./errors.js";
import { call } from "./python.js";

const MOST_RESTARTS = 2;

/**
 * Gives the report; or, once it is no longer `wanted`, what its `stop` operation gives. Throws `Refusal`.
 * The same arguments give the same games, so work that Python has lost is done again from its start.
 * @template {{ report: unknown }} Step
 * @param {string} start an operation such as "playtest.compare", whose module also has `advance` and `stop`
 * @param {Record<string, unknown>} args
 * @param {{ wanted: () => boolean, onStep: (step: Step) => void, onRestart?: () => void }} watcher
 * @returns {Promise<Step["report"] | null>}
 */
export async function runInSlices(start, args, { wanted, onStep, onRestart }) {
  const [module] = start.split(".");
  for (let restarts = 0; ; restarts++) {
    try {
      /** @type {string} */
      const run = await call(start, args, "lab");
      // No timer stands between the slices, since a browser slows those of a page that is out of sight.
      while (wanted()) {
        /** @type {Step} */
        const step = await call(`${module}.advance`, { run }, "lab");
        if (step.report) return step.report;
        if (wanted()) onStep(step);
      }
      return await call(`${module}.stop`, { run }, "lab");
    } catch (error) {
      if (!(error instanceof Restarted) || !wanted() || restarts === MOST_RESTARTS) throw error;
      onRestart?.();
    }
  }
}
