// What the last change did and wrote, or why it was not made.
/** @import { Change, Row } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { go, showLine } from "../core/route.js";
import { Dialog, Message, Mistakes, Problem, capital } from "../core/ui.js";
import { project, undo } from "../core/work.js";
import { outcome, question, wishes } from "./changes.js";

export function Outcome() {
  const last = outcome.value?.of === project.value ? outcome.value : null;
  // On a narrow screen this is a bar at the foot, which opens.
  const [open, setOpen] = useState(false);
  const change = last?.change;
  const more = change && change.notes.length + change.warnings.length + change.faults.length;
  /** @param {() => void} action one that takes its own button away */
  const leaving = (action) => () => (
    document.getElementById("remix-settings")?.focus({ preventScroll: true }),
    action()
  );
  return html`
    <aside class="remix-outcome ${last ? "" : "empty"} ${open ? "open" : ""}" aria-label="Last change" aria-busy=${wishes.value.length > 0}>
      ${
        !last &&
        html`
        <h2>Make it yours</h2>
        <p class="muted">Change a number, switch off a rule or swap a block. The lines that each change writes in your rules show here.</p>
        <button onClick=${() => go("play")}>Play it</button>
      `
      }
      ${
        last?.refusal &&
        html`
        <h2>Nothing changed</h2>
        <${Problem} error=${last.refusal} />
        <button onClick=${leaving(() => (outcome.value = null))}>OK</button>
      `
      }
      ${
        change &&
        html`
        <h2>${change.label}</h2>
        <div class="remix-details"><${Details} change=${change} /></div>
        <div class="row">
          <button class="primary" onClick=${() => go("play")}>Play it</button>
          <button onClick=${leaving(undo)}>Undo this</button>
          <button class="quiet remix-more" aria-expanded=${open} onClick=${() => setOpen(!open)}>
            Details${more ? html` <span class="chip">${more}</span>` : ""}
          </button>
        </div>
      `
      }
    </aside>
  `;
}

/** @param {{ change: Change }} props */
function Details({ change: { rows, notes, assumed, warnings, faults } }) {
  const file = project.value?.main ?? "";
  // The rows keep their steps, but not a margin that they all share.
  const margin = Math.min(...rows.map(({ text }) => text.search(/\S/)));
  /** @param {Row} row */
  const show = ({ line, text, added }) =>
    showLine({
      file,
      line,
      column: added ? text.search(/\S/) + 1 : 1,
      end: added ? [...text].length + 1 : 1,
      cell: "",
    });
  return html`
    <${Mistakes} diagnostics=${[...faults, ...warnings].map((each) => ({ ...each, fix: "" }))} />
    ${notes.map((note) => html`<p><${Message} text=${note} /></p>`)}
    <h3>In your rules</h3>
    <ul class="remix-rows">
      ${rows.map(
        (row) => html`
          <li>
            <button class=${row.added ? "added" : "removed"} title="Show it in the rules" onClick=${() => show(row)}>
              <span class="remix-number">${row.added ? html`<span class="unseen">Line </span>${row.line}` : html`<span aria-hidden="true">−</span><span class="unseen">Taken out:</span>`}</span>
              <code>${row.text.slice(margin)}</code>
            </button>
          </li>
        `,
      )}
    </ul>
    ${
      assumed.length > 0 &&
      html`
      <details>
        <summary>What the block assumes</summary>
        ${assumed.map((words) => html`<p>${words}</p>`)}
      </details>
    `
    }
  `;
}

export function Question() {
  if (!question.value) return null;
  const { change, answer } = question.value;
  return html`
    <${Dialog} title="This would break the game" onClose=${() => answer(false)}>
      <p><b>${change.label}.</b> Tried out with random moves, this went wrong:</p>
      <ul class="mistakes">
        ${change.faults.map(({ problem }) => html`<li class="error"><${Message} text=${capital(problem)} />.</li>`)}
      </ul>
      <p class="muted">You can still make the change, if you mean to mend it with another.</p>
      <div class="row end">
        <button class="primary" onClick=${() => answer(false)}>Leave it as it is</button>
        <button onClick=${() => answer(true)}>Change it anyway</button>
      </div>
    <//>
  `;
}
