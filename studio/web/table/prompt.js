// What is being asked, and the buttons that answer it.
/** @import { Choice, Picking, Showing } from "./types.js" */
import { Mistakes, Problem } from "../core/ui.js";
import { html, useRef } from "../vendor/vendor.js";
import { Learning } from "./learning.js";
import { Entries } from "./log.js";
import { act, again, enqueue, goOn, problem, seating } from "./match.js";
import { paused } from "./pace.js";
import { back, choose, explain, lifted, picking, read } from "./picking.js";
import { Fan } from "./piles.js";

const MOST_BUTTONS = 16; // more values than this are a list to choose from

/** @param {{ shown: Showing, onReview: () => void }} props */
export function Prompt({ shown, onReview }) {
  const { stage, heading, says, notes } = shown;
  const now = picking.value;
  const begun = Boolean(now?.step.starts.length);
  const unpeopled = seating.value?.chairs.every((chair) => chair.kind !== "human");
  const card = lifted.value;
  const { so_far = "", prompt = "", detail = "" } = now?.step ?? {};
  const explained = (!begun && says.join(" ")) || detail;
  return html`
    <div class="table-prompt" data-stage=${stage} role="group" aria-label="What is asked">
      ${notes.map((each) => html`<p class="table-aside">${each}</p>`)}
      <div class="table-question">
        <h2 tabindex="-1">${begun ? so_far : heading}</h2>
        ${prompt && html`<p>${!begun && so_far && `${so_far}. `}${prompt}</p>`}
        ${
          begun &&
          html`<span class="table-links">
          ${card && !card.piece?.is_die && html`<button class="quiet" onClick=${() => read(card)}>Read card</button>`}
          <button class="quiet" onClick=${back}>Back</button>
        </span>`
        }
      </div>
      ${explained && html`<p class="table-says table-explained" title=${explained}>${explained}</p>`}
      <${Problem} error=${problem.value}>
        ${["automatic", "learning"].includes(stage) && html`<button onClick=${() => ((problem.value = null), goOn())}>Try again</button>`}
      <//>
      ${!begun && html`<${Failure} shown=${shown} />`}
      ${stage === "learning" && html`<${Learning} />`}
      ${now && html`<${Answers} now=${now} />`}
      ${
        stage === "covered" &&
        html`<p class="table-says">Every hand is hidden until then.</p>
        <button class="primary" onClick=${() => enqueue(() => act("uncover"))}>I am ${shown.next_player}</button>`
      }
      ${
        stage === "automatic" &&
        unpeopled &&
        html`<button onClick=${() => ((paused.value = !paused.peek()), goOn())}>${paused.value ? "Go on" : "Pause"}</button>`
      }
      ${
        stage === "over" &&
        html`<div class="row">
        <button class="primary" onClick=${again}>Play again</button>
        ${shown.moves > 0 && html`<button onClick=${onReview}>See the review</button>`}
      </div>`
      }
    </div>
  `;
}

/** A rule that has failed, under the move that led to it. @param {{ shown: Showing }} props */
function Failure({ shown: { stage, failure, lead_up } }) {
  if (!failure) return null;
  const otherwise = stage === "asking" ? "make another move" : "undo";
  return html`
    <div class="table-failure box error" role="alert">
      <p>${lead_up.length ? "A rule fails in this move:" : "A rule fails in the next move."}</p>
      ${lead_up.length > 0 && html`<${Entries} entries=${lead_up} since=${0} />`}
      <${Mistakes} diagnostics=${[failure]} />
      <p>The game is kept as it was. Mend the rule and it carries on, or ${otherwise}.</p>
    </div>
  `;
}

/** @param {{ now: Picking }} props */
function Answers({ now: { step, barred, faces } }) {
  const begun = step.starts.length > 0;
  const isOnly = step.plays.length === 1 && (begun || !Object.keys(step.lit).length) && !step.values.length;
  return html`
    ${
      step.tray.length > 0 &&
      html`<div class="table-tray" role="group" aria-label="Cards to pick from">
      <${Fan} pile=${{ id: "tray", pieces: step.tray, numbered: false }} faces=${faces} />
    </div>`
    }
    <div class="table-answers" role="group" aria-label="Moves" data-begun=${begun}>
      ${
        step.values.length > MOST_BUTTONS
          ? html`<${ValueList} key=${step.so_far} values=${step.values} />`
          : step.values.map(
              (each) => html`<button class="table-value" onClick=${() => choose(each)}>${each.label}</button>`,
            )
      }
      ${step.plays.map(
        (each) => html`
          <button class="table-play ${isOnly ? "primary" : ""}" title=${each.detail} onClick=${() => choose(each)}>
            <b>${each.label}</b>${each.detail && html` <small>${each.detail}</small>`}
          </button>
        `,
      )}
      ${barred.map(
        ({ label, words }) => html`
          <button class="table-barred" title="Why not?" onClick=${() => explain(words)}>
            <span class="unseen">Why not </span><s>${label}</s>?
          </button>
        `,
      )}
    </div>
  `;
}

/** @param {{ values: Choice[] }} props */
function ValueList({ values }) {
  const list = useRef(/** @type {HTMLSelectElement | null} */ (null));
  return html`
    <select aria-label="Your choice" ref=${list}>${values.map((each) => html`<option>${each.label}</option>`)}</select>
    <button class="table-value primary" onClick=${() => choose(values[list.current?.selectedIndex ?? 0])}>Choose</button>
  `;
}
