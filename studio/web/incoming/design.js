// Making a game of a boardgameBuilder design, on a game of the designer's choice.
/** @import { Project } from "../core/types.js" */
/** @import { Canvas, Imported, Received } from "./types.js" */
import { html, useId, useState } from "../vendor/vendor.js";
import { call, fixed } from "../core/python.js";
import { Dialog, Message, Waiting, capital, useAnswer, valueOf } from "../core/ui.js";
import { begin, title } from "../core/work.js";
import { Notes, Troubles } from "./notes.js";
import { close, refuse } from "./steps.js";

/** @typedef {{ label: string, bundled?: string, onto?: Project }} Base */

/** @type {Promise<unknown>} */
let underWay = Promise.resolve();

/**
 * Arrow keys choose every game that they pass, and each takes seconds. So only the latest choice is tried next.
 * @param {Canvas} design
 * @param {Base} base
 */
function makeGame({ text }, { bundled, onto }) {
  /** @type {Promise<Imported | null>} */
  const made = underWay.then(() =>
    underWay === settled ? call("incoming.design", { text, bundled, onto }, "lab") : null,
  );
  const settled = made.catch(() => {});
  underWay = settled;
  return made;
}

/** @param {{ notes: Imported["notes"] }} props */
function Outcome({ notes: { got, to_decide, warnings, details } }) {
  return html`
    <div class="incoming-outcome">
      <p><${Message} text=${got.join(" ")} /></p>
      ${to_decide.length > 0 && html`<h3>For you to decide</h3><${Notes} notes=${to_decide} />`}
      ${warnings.length > 0 && html`<h3>Warnings</h3><${Notes} notes=${warnings} />`}
      ${details.length > 0 && html`<details><summary>Details</summary><${Notes} notes=${details} /></details>`}
    </div>
  `;
}

/** @param {{ design: Canvas, received: Received, work: Project | null }} props */
export function DesignDialog({ design, received, work }) {
  /** @type {Base[]} */
  const own = [
    ...received.games.map((game) => ({ label: `${game.title ?? "Rules"} (${game.file})`, onto: game.project })),
    { label: design.holds_rules ? "The rules in the file" : "Let Cardwright choose" },
    ...(work ? [{ label: `${title.value} (open now)`, onto: work }] : []),
  ];
  const gallery = useAnswer(() => /** @type {Promise<{ name: string, title: string }[]>} */ (fixed("gallery")), []);
  const bundled = (gallery.value ?? []).map((game) => ({ label: game.title, bundled: game.name }));
  /** @type {Base[]} */
  const bases = [...own, ...bundled];
  const [chosen, choose] = useState(design.is_of_work && !received.games.length ? own.length - 1 : 0);
  const { value, error, waiting } = useAnswer(() => makeGame(design, bases[chosen]), [chosen]);
  const made = waiting || error ? null : value;
  const open = () => {
    if (!made) return;
    close();
    begin(made.project, "play").catch(refuse);
  };
  const id = useId();
  /** @param {Base} base */
  const option = (base) => html`<option value=${bases.indexOf(base)}>${base.label}</option>`;
  return html`
    <${Dialog} title=${design.title ?? "Your design"} onClose=${close}>
      <div class="stack incoming">
        <${Troubles} troubles=${received.troubles} />
        ${
          design.blocks.length
            ? html`<ul class="row incoming-blocks" aria-label="Its blocks">
              ${design.blocks.map((block) => html`<li class="chip">${block}</li>`)}
            </ul>`
            : html`<p class="muted">Its canvas has no blocks yet.</p>`
        }
        <div class="incoming-base">
          <label for=${id}>Build on</label>
          <select
            id=${id}
            value=${chosen}
            onChange=${(/** @type {Event} */ event) => choose(Number(valueOf(event)))}
          >
            ${own.map(option)}
            <optgroup label="From the gallery">${bundled.map(option)}</optgroup>
          </select>
        </div>
        <div class="incoming-report" role="region" aria-label="What becomes of it" aria-live="polite" tabindex="0">
          ${waiting && html`<${Waiting}>Making the game, and trying it out…<//>`}
          ${made && html`<${Outcome} notes=${made.notes} />`}
          ${
            !waiting &&
            error &&
            html`<div class="box error">
            <p>${capital(error.message)}</p>
            <${Notes} notes=${error.diagnostics
              .filter((each) => each.severity === "error")
              .slice(0, 3)
              .map((each) => each.problem)} />
          </div>`
          }
        </div>
        <div class="row end">
          <button onClick=${close}>Cancel</button>
          <button class="primary" disabled=${!made} onClick=${open}>Open the game</button>
        </div>
      </div>
    <//>
  `;
}
