// Playtests and comparisons: their controls, and beside them the last report.
/** @import { Choices, Kind } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { capital, Problem, useAnswer, Waiting } from "../core/ui.js";
import { original, project } from "../core/work.js";
import { Controls, Meter } from "./controls.js";
import { IfReadable, Welcome } from "./parts.js";
import { Early, Report } from "./report.js";
import { cutShort, failure, keep, kept, NAMES, running } from "./runs.js";

const QUESTIONS = [
  ["Is it fair?", "Whether one player wins more just for where they sit."],
  ["Does skill pay?", "Whether thinking harder wins more, or luck decides."],
  ["What matters?", "Which cards are too strong or too weak, and which rules the bots never use."],
  ["What did my change do?", "Compare plays both versions on the same deals."],
];

export function Playtests() {
  const asked = { project: project.value, original: original.value };
  const { value: choices, error } = useAnswer(
    () => /** @type {Promise<Choices>} */ (call("playtest.choices", asked)),
    Object.values(asked),
  );
  return html`
    <div class="page lab">
      <section class="box lab-controls">
        <h2>Playtest</h2>
        <p class="muted small">Bots play your game many times, and tell you what happened.</p>
        ${
          choices
            ? html`<${Controls} choices=${choices} ready=${!error} />`
            : running.value
              ? html`<${Meter} run=${running.value} />`
              : error
                ? html`<p>Mend the rules first.</p>`
                : html`<${Waiting} />`
        }
      </section>
      <div class="stack lab-results">
        <${Problem} error=${error ?? failure.value} />
        ${running.value?.first && html`<${Early} first=${running.value.first} />`}
        <${Results} key=${cutShort.value?.found?.time} />
      </div>
    </div>
  `;
}

function Results() {
  const [peeking, setPeeking] = useState(false);
  const { results, shown } = kept.value;
  const stopped = cutShort.value;
  const partial = peeking && stopped?.found;
  const result = partial || results[shown];
  const kinds = /** @type {Kind[]} */ (Object.keys(NAMES)).filter((kind) => results[kind]);
  return html`
    ${
      stopped &&
      html`<div class="box info row lab-stopped">
      <span>${stopped.message} ${!partial && result && "Below is the last full report."}</span>
      ${
        stopped.found &&
        html`<button onClick=${() => setPeeking(!peeking)}>${peeking ? "Hide" : "Show"} what it found so far</button>`
      }
    </div>`
    }
    ${
      !partial &&
      kinds.length > 1 &&
      html`<div class="switch" role="group" aria-label="Reports">
      ${kinds.map(
        (kind) =>
          html`<button aria-pressed=${kind === shown} onClick=${() => keep({ shown: kind })}>${capital(`last ${NAMES[kind]}`)}</button>`,
      )}
    </div>`
    }
    ${result ? html`<${IfReadable} key=${result.time}><${Report} result=${result} /><//>` : html`<${Welcome} title="What a playtest tells you" points=${QUESTIONS} page="playtesting" anchor="reading-a-playtest">How to read a report<//>`}
  `;
}
