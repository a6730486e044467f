// The search for better numbers: its controls, and beside them the last result.
/** @import { Choices, Result } from "./types.js" */
import { html, useEffect, useRef, useState } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { download, Mistakes, Problem, useAnswer, Waiting } from "../core/ui.js";
import { project } from "../core/work.js";
import { IfReadable, ReportHeader, Welcome, stemOf } from "../playtest/parts.js";
import { SectionView } from "../playtest/section.js";
import { same } from "../store/text.js";
import { Controls, Meter } from "./controls.js";
import { apply, cutShort, failure, result, running } from "./searches.js";

const AIMS = [
  ["Even cards", "No card helps its player much more, or much less, than an ordinary card at its price."],
  ["Fair seats", "No player wins more just for where they sit."],
  ["A length of game", "The average game takes as many moves or turns as you say."],
  ["Then it checks", "It plays the game before and after on fresh deals. Nothing changes until you apply it."],
];

export function Balance() {
  const text = project.value;
  const { value: choices, error } = useAnswer(
    () => /** @type {Promise<Choices>} */ (call("balance.choices", { project: text })),
    [text],
  );
  // The form is long, so what a search comes to would otherwise arrive out of sight.
  const results = useRef(/** @type {HTMLElement | null} */ (null));
  const outcome = failure.value ?? result.value?.time;
  const seen = useRef(outcome);
  useEffect(() => {
    if (outcome !== seen.current && !running.peek()) results.current?.scrollIntoView({ block: "start" });
    seen.current = outcome;
  }, [outcome]);
  return html`
    <div class="page lab">
      <section class="box balance-controls">
        <h2>Balance</h2>
        <p class="muted small">Bots try other numbers in your game, and keep those that do better.</p>
        ${
          choices?.numbers.length
            ? html`<${Controls} choices=${choices} ready=${!error} />`
            : running.value
              ? html`<${Meter} />`
              : error
                ? html`<p>Mend the rules first.</p>`
                : choices
                  ? html`<p>This game has no number to vary. Give it a line such as <code>setting hand-size = 5</code>, and use that name in its rules.</p>`
                  : html`<${Waiting} />`
        }
      </section>
      <div ref=${results} class="stack lab-results balance-results">
        <${Problem} error=${error ?? failure.value} />
        ${cutShort.value && html`<p class="box info">${cutShort.value} ${result.value && "Below is the last result."}</p>`}
        ${result.value ? html`<${IfReadable} key=${result.value.time}><${Report} found=${result.value} /><//>` : html`<${Welcome} title="What a search can aim for" points=${AIMS} page="balance" anchor="searching-for-better-numbers">How a search works<//>`}
      </div>
    </div>
  `;
}

/** @param {{ found: Result }} props */
function Report({ found }) {
  const { report, time } = found;
  const applied = found.applied && same(found.applied.project, project.value) ? found.applied : null;
  const name = `${stemOf(found.project)}-balance.json`;
  return html`
    <article class="stack lab-report">
      <${ReportHeader} title=${report.title} subtitle=${report.subtitle} time=${time} />
      ${
        !applied &&
        !same(found.project, project.value) &&
        html`<p class="box warning"><strong>Out of date.</strong> The rules have changed since this search.</p>`
      }
      <section class="box lab-findings">
        <h3>Findings</h3>
        <ul>
          ${report.findings.map(({ text, trouble }) => html`<li class=${trouble ? "trouble" : ""}>${text}</li>`)}
        </ul>
        ${Object.keys(report.values).length > 0 && html`<${Apply} confirmed=${report.improved} applied=${applied} />`}
        <p class="muted small">${report.caveat}</p>
      </section>
      ${report.sections.map((section) => html`<${SectionView} key=${section.key} section=${section} follow=${() => {}} />`)}
      <p><button onClick=${() => download(name, report.json, "application/json")}>Download the data (JSON)</button></p>
    </article>
  `;
}

/** @param {{ confirmed: boolean, applied: Result["applied"] | null }} props */
function Apply({ confirmed, applied }) {
  const [busy, setBusy] = useState(false);
  const click = async () => {
    if (busy || applied) return;
    setBusy(true);
    await apply();
    setBusy(false);
  };
  return html`
    <div class="row balance-apply">
      <button class=${confirmed ? "primary" : ""} aria-disabled=${busy || !!applied} onClick=${click}>
        ${confirmed ? "Apply these changes" : "Apply them anyway"}
      </button>
      <span role="status">${applied && ["Your game has these numbers now. Undo takes them back.", ...applied.notes].join(" ")}</span>
    </div>
    <${Mistakes} diagnostics=${applied?.faults ?? []} />
  `;
}
