// The table: a game that is played by pointing.
/** @import { Change, Showing } from "./types.js" */
import { Message } from "../core/message.js";
import { Mistakes, Problem, Waiting } from "../core/ui.js";
import { html, useEffect, useRef, useState } from "../vendor/vendor.js";
import { LogDialog, Recent } from "./log.js";
import { MenuDialog, PileDialog, RulesDialog, UndoDialog } from "./dialogs.js";
import { Felt, Near } from "./felt.js";
import { useFit, useFocus } from "./fit.js";
import { Flights } from "./flights.js";
import { act, busy, change, enqueue, goBack, problem, seating, showing, watch } from "./match.js";
import { LineLink, NoteView } from "./note.js";
import { back, closeNote, hint, note, picking } from "./picking.js";
import { Prompt } from "./prompt.js";
import { ReviewDialog } from "./review.js";
import { SetupDialog } from "./setup.js";

const DOUBLE_CLICK = 500; // ms

/** @typedef {"rules" | "log" | "menu" | "setup" | "review" | "undo" | null} Opened */

export function Panel() {
  const [opened, open] = useState(/** @type {Opened} */ (null));
  useEffect(watch, []);
  const shown = showing.value;
  const setup = opened === "setup" && html`<${SetupDialog} onClose=${() => open(null)} />`;
  if (shown) return html`<${Table} shown=${shown} opened=${opened} open=${open} />${setup}`;
  if (!problem.value) return html`<${Waiting}>Dealing…<//>${setup}`;
  return html`
    <div class="page stack">
      <h2>The game cannot start yet</h2>
      <${Problem} error=${problem.value}><button onClick=${() => open("setup")}>New game…</button><//>
    </div>
    ${setup}
  `;
}

/** @param {{ shown: Showing, opened: Opened, open: (dialog: Opened) => void }} props */
function Table({ shown, opened, open }) {
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  const close = () => open(null);
  useFit(table, shown, JSON.stringify([seating.value, change.value?.kind]));
  useFocus(table, shown, picking.value);
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    // A key that is held would go on to press whatever takes the focus next.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key === "Escape" && !table.current?.querySelector("dialog")) (note.peek() ? closeNote : back)();
  };
  const clickedAt = useRef(-Infinity);
  /** The second half of a double click would land on whatever has taken its place, such as a cover's button.
   * @param {MouseEvent} event */
  const onClick = (event) => {
    if (event.target instanceof Element && event.target.closest(".table-bar")) return;
    if (event.detail > 1 && event.timeStamp - clickedAt.current < DOUBLE_CLICK) event.stopPropagation();
    else clickedAt.current = event.timeStamp;
  };
  const [reviewed, setReviewed] = useState(/** @type {Showing | null} */ (null));
  const isShared = (seating.value?.chairs.filter((chair) => chair.kind === "human").length ?? 0) > 1;
  const undo = () => (isShared && reviewed === shown ? open("undo") : enqueue(() => act("undo")));
  const own = Object.values(shown.faces).some((face) => face.design === "own");
  return html`
    <div class="table" ref=${table} data-stage=${shown.stage} data-own=${own} aria-busy=${busy} onKeyDown=${onKeyDown}>
      <div class="table-grid" onClickCapture=${onClick}>
        <div class="table-bar">
          <span class="table-when">${shown.scene.when}</span>
          <button class="quiet" onClick=${() => open("rules")}>How to play</button>
          <button class="quiet" disabled=${shown.stage !== "asking"} onClick=${hint}>Hint</button>
          <button class="quiet" disabled=${!shown.can_undo} onClick=${undo}>Undo</button>
          <button class="quiet table-beside" onClick=${() => open("log")}>Log</button>
          <button class="quiet table-roomy" onClick=${() => open("setup")}>New game…</button>
          <button class="quiet" onClick=${() => open("menu")}>More…</button>
        </div>
        <div class="table-change" role="status">${change.value && html`<${Changed} change=${change.value} onNew=${() => open("setup")} />`}</div>
        <${Felt} shown=${shown} />
        <${Recent} shown=${shown} onMore=${() => open("log")} />
        <${Prompt} shown=${shown} onReview=${() => (setReviewed(shown), open("review"))} />
        <${Near} shown=${shown} />
        ${note.value && html`<${NoteView} note=${note.value} />`}
      </div>
      <${Flights} shown=${shown} />
      <${PileDialog} shown=${shown} />
      ${opened === "rules" && html`<${RulesDialog} onClose=${close} />`}
      ${opened === "log" && html`<${LogDialog} key=${shown.scene.near?.seat} shown=${shown} onClose=${close} />`}
      ${opened === "menu" && html`<${MenuDialog} shown=${shown} open=${open} />`}
      ${opened === "undo" && html`<${UndoDialog} onClose=${close} />`}
      ${opened === "review" && shown.stage === "over" && html`<${ReviewDialog} result=${shown.heading} onClose=${close} />`}
    </div>
  `;
}

/** What became of the game when its rules were edited. @param {{ change: Change, onNew: () => void }} props */
function Changed({ change: { kind, words, diagnostics, place, offer }, onNew }) {
  const dismiss = () => (change.value = null);
  return html`
    <div class="box ${kind === "carried" ? "info" : "warning"}">
      <p><${Message} text=${words} /> <${LineLink} place=${place} /></p>
      <${Mistakes} diagnostics=${diagnostics.slice(0, 1)} />
      ${
        offer &&
        html`<div class="row">
        <button class="primary" onClick=${goBack}>${offer}</button>
        <button onClick=${dismiss}>Keep the old rules</button>
        <button onClick=${onNew}>New game…</button>
      </div>`
      }
      ${kind === "players" && html`<div class="row"><button class="primary" onClick=${onNew}>New game…</button></div>`}
      ${!offer && html`<button class="quiet icon table-close" aria-label="Dismiss" onClick=${dismiss}>×</button>`}
    </div>
  `;
}
