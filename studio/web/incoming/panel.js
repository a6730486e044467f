// The dialogs about files that have come in.
/** @import { Project } from "../core/types.js" */
/** @import { Game, Received } from "./types.js" */
import { html, useEffect, useState } from "../vendor/vendor.js";
import { Dialog, FileButton, Problem, Waiting } from "../core/ui.js";
import { project, title } from "../core/work.js";
import { DesignDialog } from "./design.js";
import { Notes, Troubles } from "./notes.js";
import { openFiles } from "./open-files.js";
import { applyChange, close, openGame, step } from "./steps.js";

const FAILED = "This could not be opened";
const AT_ONCE = 250; // ms; for a shorter wait, a dialog would only flash

export function Panel() {
  const now = step.value;
  switch (now?.kind) {
    case undefined:
      return null;
    case "reading":
      return html`<${Reading} />`;
    case "refused":
      return html`<${Failure}><${Problem} error=${now.error} /><//>`;
    case "lacking":
      return html`<${Lacking} wanted=${now.files} />`;
    case "received": {
      const { received, work } = now;
      if (received.design) return html`<${DesignDialog} design=${received.design} received=${received} work=${work} />`;
      if (received.games.length || received.changes.length)
        return html`<${Choices} received=${received} work=${work} />`;
      return html`<${Failure}><${Troubles} troubles=${received.troubles} /><//>`;
    }
  }
}

function Reading() {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), AT_ONCE);
    return () => clearTimeout(timer);
  }, []);
  return slow && html`<${Dialog} title="Opening" onClose=${close}><${Waiting}>Reading it…<//><//>`;
}

/** @param {{ children?: import("preact").ComponentChildren }} props */
function Failure({ children }) {
  return html`
    <${Dialog} title=${FAILED} onClose=${close}>
      <div class="stack incoming">
        ${children}
        <div class="row end">
          <${FileButton} onFiles=${openFiles}>Choose another file<//>
          <button class="primary" onClick=${close}>OK</button>
        </div>
      </div>
    <//>
  `;
}

/** @param {{ wanted: string[] }} props */
function Lacking({ wanted }) {
  const files = wanted.filter((name) => project.value && !(name in project.value.files)); // the studio's folder may have one
  useEffect(() => void (files.length || close()), [files.length]);
  const one = files.length === 1;
  return html`
    <${Dialog} title=${one ? "One more file is needed" : "More files are needed"} onClose=${close}>
      <div class="stack incoming">
        <p>The rules name ${one ? "a file" : "files"} that did not come with them. Drop ${one ? "it" : "them"} on this page:</p>
        <ul class="incoming-wanted">${files.map((file) => html`<li>${file}</li>`)}</ul>
        <div class="row end">
          <button onClick=${close}>Later</button>
          <${FileButton} primary onFiles=${openFiles}>Choose the ${one ? "file" : "files"}<//>
        </div>
      </div>
    <//>
  `;
}

/** @param {Game} game */
function wordsFor({ made_of, title, file }) {
  const from = file || "what you pasted";
  if (made_of === "list") return ["Make a new game of these cards", `A small game is written round ${from}.`];
  if (made_of === "save") return [`Carry on playing ${title ?? "the game"}`, `From ${from}.`];
  return [
    `Open ${title ?? from}`,
    title === null ? "As a game of its own. Its rules have mistakes." : `As a game of its own, from ${from}.`,
  ];
}

/** @param {{ received: Received, work: Project | null }} props */
function Choices({ received: { games, changes, troubles }, work }) {
  return html`
    <${Dialog} title=${games.length + changes.length > 1 ? "What would you like to do?" : "Before you go on"} onClose=${close}>
      <div class="stack incoming">
        <${Troubles} troubles=${troubles} />
        <${Notes} notes=${[...new Set(games.flatMap((game) => game.notes))]} />
        <div class="incoming-choices">
          ${changes.map(
            (change) => html`
              <button onClick=${() => applyChange(change, work)}>
                <strong>${change.label}</strong> <span>In ${title.value}. You can undo this.</span>
              </button>
            `,
          )}
          ${games.map((game) => {
            const [action, detail] = wordsFor(game);
            return html`<button onClick=${() => openGame(game)}><strong>${action}</strong> <span>${detail}</span></button>`;
          })}
        </div>
      </div>
    <//>
  `;
}
