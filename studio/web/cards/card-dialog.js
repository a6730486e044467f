// One card, large, with the rules that bear on it.
/** @import { About, Face, Mistake, Row, Sheet } from "./types.js" */
import { html } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { showHelp, showLine } from "../core/route.js";
import { Dialog, Message, Problem, messageOf, useAnswer } from "../core/ui.js";
import { project } from "../core/work.js";
import { copyCard, removeCard, showCell, writeRules } from "./actions.js";
import { CardFace } from "./face.js";

/**
 * What is wrong with one card; or, with no row, with the headings.
 * @param {{ mistakes: Mistake[], sheet: Sheet, row?: Row }} props
 */
export const CardMistakes = ({ mistakes, sheet, row }) => html`
  <ul class="mistakes small" aria-live="polite">
    ${mistakes
      .filter(({ cell }) => cell?.sheet === sheet.id && cell.row === (row?.id ?? null))
      .map(
        ({ diagnostic }) => html`<li class=${diagnostic.severity}><${Message} text=${messageOf(diagnostic)} /></li>`,
      )}
  </ul>
`;

/** @param {{ sheet: Sheet, row: Row, face: Face, mistakes: Mistake[], onClose: () => void }} props */
export function CardDialog({ sheet, row, face, mistakes, onClose }) {
  const about = useAnswer(
    () => /** @type {Promise<About>} */ (call("cards.about", { project: project.peek(), key: row.key })),
    [row.key],
  );
  const rules = about.value?.rules ?? [];
  /** @param {() => unknown} act */
  const closing = (act) => () => (onClose(), act());
  const column = sheet.columns.find(({ role }) => role === "name")?.id ?? null;
  return html`
    <${Dialog} title=${face.name} onClose=${onClose} wide>
      <div class="cards-about">
        <${CardFace} face=${face} />
        <div>
          <p class="muted">
            ${face.copies} ${face.copies === 1 ? "copy" : "copies"}.
            ${about.value?.word && html` Rules call it <code dir="auto">${about.value.word}</code>.`}
          </p>
          <h3>Its rules</h3>
          <${Problem} error=${about.error} />
          <ul class="cards-rules" aria-busy=${about.waiting}>
            ${rules.map(
              ({ title, text, lines, place }) => html`
                <li>
                  <button class="link" onClick=${closing(() => showLine(place))}>${title}</button>
                  ${text ? html`<span dir="auto">${text}</span>` : html`<pre>${lines.join("\n")}</pre>`}
                </li>
              `,
            )}
          </ul>
          ${about.value && !rules.length && html`<p class="muted">No rule singles this card out.</p>`}
          <${CardMistakes} mistakes=${mistakes} sheet=${sheet} row=${row} />
          <div class="row cards-ways">
            ${
              about.value &&
              !rules.some((rule) => rule.is_own) &&
              html`<button onClick=${closing(() => writeRules(sheet, row))}>Give it an ability</button>`
            }
            <button class="link" onClick=${closing(() => showHelp("cards", "everyday-effects"))}>What a card can do</button>
            <button class="link" onClick=${closing(() => showHelp("recipes"))}>Recipes</button>
          </div>
        </div>
      </div>
      <div class="row end">
        <button onClick=${closing(() => removeCard(sheet, row))}>Remove</button>
        <button onClick=${closing(() => copyCard(sheet, row))}>Duplicate</button>
        <button class="primary" onClick=${closing(() => showCell({ sheet: sheet.id, row: row.id, column }))}>
          Edit in the grid
        </button>
      </div>
    <//>
  `;
}
