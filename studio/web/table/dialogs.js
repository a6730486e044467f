// The table's smaller dialogs.
/** @import { Showing } from "./types.js" */
import { asRefusal } from "../core/errors.js";
import { Dialog, download, notify } from "../core/ui.js";
import { project } from "../core/work.js";
import { Rulebook } from "../rules/rulebook.js";
import { html } from "../vendor/vendor.js";
import { act, enqueue, inTurn, seating, setSpeed } from "./match.js";
import { speed, SPEEDS } from "./pace.js";
import { cardCount, opened, Picture } from "./piles.js";

/** @param {{ onClose: () => void }} props */
export function RulesDialog({ onClose }) {
  return html`
    <${Dialog} title="How to play" onClose=${onClose} wide>
      <div class="table-rulebook" role="region" aria-label="The rules" tabindex="0"><${Rulebook} /></div>
    <//>
  `;
}

/** What the viewer knows of a stack. @param {{ shown: Showing }} props */
export function PileDialog({ shown: { scene, faces } }) {
  const areas = [scene.middle, ...scene.teams, ...[scene.near, ...scene.far].map((player) => player?.area)];
  const pile = areas.flatMap((area) => area?.piles ?? []).find((each) => each.id === opened.value);
  if (!pile) return null;
  const known = pile.shape === "stack" ? pile.inside : pile.pieces;
  const unseen = pile.count - known.filter((piece) => piece.word).length;
  const rest = unseen === pile.count ? "You cannot see them." : `You cannot see ${unseen} of them.`;
  return html`
    <${Dialog} title=${pile.title} onClose=${() => (opened.value = null)} wide=${known.length > 3}>
      <p class="muted">It has ${cardCount(pile.count)}. ${unseen > 0 && (pile.count > 1 ? rest : "You cannot see it.")}</p>
      ${
        known.length > 0 &&
        html`<ul class="table-inside" aria-label="Cards" tabindex="0">
        ${known.map((piece) => html`<li><${Picture} piece=${piece} faces=${faces} />${piece.notes.join(", ")}</li>`)}
      </ul>`
      }
    <//>
  `;
}

async function downloadSave() {
  const name = project.peek()?.main.replace(/\.[^.]*$/, "");
  try {
    download(`${name}-${seating.peek()?.seed}.json`, await inTurn("table.save"), "application/json");
  } catch (error) {
    notify(asRefusal(error).message, { tone: "error" });
  }
}

/** @param {{ shown: Showing, open: (dialog: "setup" | null) => void }} props */
export function MenuDialog({ shown, open }) {
  const concede = () => (open(null), enqueue(() => act("concede")));
  return html`
    <${Dialog} title="This game" onClose=${() => open(null)}>
      <div class="stack">
        <fieldset class="table-speeds">
          <legend>Speed of the bots</legend>
          ${Object.entries(SPEEDS).map(
            ([value, { label }]) => html`
              <label>
                <input
                  type="radio"
                  name="speed"
                  checked=${speed.value === value}
                  onChange=${() => setSpeed(/** @type {keyof typeof SPEEDS} */ (value))}
                />
                ${label}
              </label>
            `,
          )}
        </fieldset>
        <div class="table-menu">
          <button onClick=${() => open("setup")}>New game…</button>
          <button onClick=${downloadSave}>Download a save</button>
          <button disabled=${shown.stage === "over" || !shown.scene.near} onClick=${concede}>Concede</button>
        </div>
        <p class="muted small">Seed ${seating.value?.seed}. A save holds the rules and every move, and can be dropped on the start page.</p>
      </div>
    <//>
  `;
}

/** @param {{ onClose: () => void }} props */
export function UndoDialog({ onClose }) {
  return html`
    <${Dialog} title="Play on?" onClose=${onClose}>
      <p>The review has shown this game's secrets to everyone.</p>
      <div class="row end">
        <button onClick=${onClose}>Leave it finished</button>
        <button class="primary" onClick=${() => (onClose(), enqueue(() => act("undo")))}>Undo all the same</button>
      </div>
    <//>
  `;
}
