// The thorough check: examples, and random games for every number of players. It runs beside typing.
/** @import { Diagnostic, Project } from "../core/types.js" */
/** @import { Progress } from "./types.js" */
import { effect, html, signal } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { call } from "../core/python.js";
import { announce, notify } from "../core/ui.js";
import { project, workId } from "../core/work.js";

/** `further` is what a plain check of the same text does not find. */
export const thorough = signal(/** @type {(Progress & { project: Project, further: Diagnostic[] }) | null} */ (null));

const running = signal(/** @type {{ run: object, played: number, games: number } | null} */ (null));

effect(() => {
  void workId.value;
  thorough.value = running.value = null;
});

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** @param {Progress} result */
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
    /** @type {import("../core/types.js").Check} */
    const plain = await call("rules.check", { project: text }, "lab");
    const job = await call("rules.begin_thorough", { project: text }, "lab");
    while (wanted()) {
      /** @type {Progress} */
      const progress = await call("rules.go_on_thorough", { job }, "lab");
      if (!wanted()) break;
      running.value = progress.done ? null : { run, played: progress.played, games: progress.games };
      if (!progress.done) continue;
      const known = new Set(plain.diagnostics.map((each) => JSON.stringify(each)));
      const further = progress.diagnostics.filter((each) => !known.has(JSON.stringify(each)));
      thorough.value = { ...progress, project: text, further };
      return announce(
        `The thorough check found ${further.length ? counted(further.length, "problem") : "nothing more"}.`,
      );
    }
    await call("rules.stop_thorough", { job }, "lab");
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
