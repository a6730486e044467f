// The thorough check: examples, and random games for every number of players. It runs beside typing.
/** @import { Check, Diagnostic, Project } from "../core/types.js" */
/** @import { Report, Step } from "./types.js" */
import { effect, html, signal } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { runInSlices } from "../core/long-work.js";
import { call } from "../core/python.js";
import { announce, counted, notify } from "../core/ui.js";
import { project, workId } from "../core/work.js";

/** `further` is what a plain check of the same text does not find. */
export const thorough = signal(/** @type {(Report & { project: Project, further: Diagnostic[] }) | null} */ (null));

const running = signal(/** @type {{ run: object, played: number, games: number } | null} */ (null));

effect(() => {
  void workId.value;
  thorough.value = running.value = null;
});

/** @param {Report} result */
export function inWords({ examples, played, cut_short }) {
  const games = `${counted(played, "random game")} played${cut_short ? " (more would take too long)" : ""}`;
  return examples ? `${counted(examples, "example")} passed, ${games}` : games;
}

async function checkThoroughly() {
  const [text, run] = [project.peek(), {}];
  if (!text) return;
  const wanted = () => running.peek()?.run === run;
  running.value = { run, played: 0, games: 0 };
  try {
    /** @type {Check} */
    const plain = await call("rules.check", { project: text }, "lab");
    const report = await runInSlices(
      "thorough.start",
      { project: text },
      { wanted, onStep: (/** @type {Step} */ { played, games }) => (running.value = { run, played, games }) },
    );
    if (!report || !wanted()) return;
    const known = new Set(plain.diagnostics.map((each) => JSON.stringify(each)));
    const further = report.diagnostics.filter((each) => !known.has(JSON.stringify(each)));
    running.value = null;
    thorough.value = { ...report, project: text, further };
    announce(`The thorough check found ${further.length ? counted(further.length, "problem") : "nothing more"}.`);
  } catch (error) {
    if (!wanted()) return;
    running.value = null;
    notify(`The thorough check could not finish. ${asRefusal(error).message}`, { tone: "error" });
  }
}

/** @param {{ possible: boolean }} props */
export function ThoroughButton({ possible }) {
  const now = running.value;
  const press = () => {
    if (now) running.value = null;
    else if (possible) void checkThoroughly();
    else notify("Mend the mistakes first: a thorough check plays the game.");
  };
  return html`
    ${now && html`<progress aria-label="Random games played" ...${now.games ? { value: now.played, max: now.games } : {}} />`}
    <button onClick=${press} title="Run the examples, and play random games for every number of players">
      ${now ? "Stop checking" : "Check thoroughly"}
    </button>
  `;
}
