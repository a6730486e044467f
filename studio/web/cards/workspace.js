// The grid, with the card that it is on beside it.
/** @import { Column, Face, Mistake, Sheet } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { matcher } from "../core/ui.js";
import { adoptList, canChange, commit, copyCard, isLeftOut, putBack, removeCard, search } from "./actions.js";
import { CardMistakes } from "./card-dialog.js";
import { ColumnDialog } from "./column-dialog.js";
import { CardFace } from "./face.js";
import { Grid } from "./grid.js";
import { cursor } from "./sheets.js";

/**
 * @param {{ sheets: Sheet[], sheet: Sheet, faces: Map<string, Face>, isStale: boolean, mistakes: Mistake[], onCard: (key: string) => void }} props
 */
export function Workspace({ sheets, sheet, faces, isStale, mistakes, onCard }) {
  const [asked, setAsked] = useState(/** @type {{ column: Column | null } | null} */ (null));
  const at = cursor.value?.sheet === sheet.id ? cursor.value : null;
  const matches = matcher(search.value);
  // A card that is being changed stays in sight, even once it no longer fits the search.
  const rows = sheet.rows.filter((row) => row.id === at?.row || matches(row.cells.join(" ")));
  const y =
    at?.row === null && at.column !== null
      ? -1
      : Math.max(
          rows.length ? 0 : -1,
          rows.findIndex(({ id }) => id === at?.row),
        );
  const x = Math.max(
    0,
    sheet.columns.findIndex(({ id }) => id === at?.column),
  );
  const [row, here] = [rows[y], mistakes.filter(({ cell }) => cell?.sheet === sheet.id)];
  const face = row && faces.get(row.key);
  const isOut = row && isLeftOut(sheet, row);

  /** @param {Sheet} other */
  function turnTo(other) {
    commit();
    cursor.value = { sheet: other.id, row: null, column: null };
  }

  return html`
    <div class="cards-work">
      <div class="cards-sheet">
        <div class="row">
          ${
            sheets.length > 1
              ? html`<div class="switch" role="group" aria-label="Where the cards are written">
                ${sheets.map((each) => html`<button aria-pressed=${each === sheet} onClick=${() => turnTo(each)}>${each.title}</button>`)}
              </div>`
              : html`<span class="muted">${sheet.title}</span>`
          }
          <span class="cards-spring"></span>
          ${sheet.kind === "workbook" && html`<button onClick=${() => canChange(sheet)}>Edit this workbook…</button>`}
          ${sheet.borrows_list && html`<button class="quiet" onClick=${() => adoptList(sheet)}>Use a list of your own</button>`}
          <button onClick=${() => canChange(sheet) && setAsked({ column: null })}>Add a column</button>
        </div>
        <${Grid} key=${sheet.id} ...${{ sheet, rows, y, x }} mistakes=${here} onHeading=${(/** @type {Column} */ column) => setAsked({ column })} />
        <p id="cards-keys" class="muted small">
          Type to change a cell, or paste from a spreadsheet. Enter opens a cell or a heading, and Shift+Enter starts a
          line. To leave the grid, press Esc and then Tab.
        </p>
      </div>
      <section class="cards-side" aria-label="This card">
        ${
          face && !isOut
            ? html`<div class=${isStale ? "cards-stale" : ""}><${CardFace} face=${face} /></div>`
            : html`<div class="cards-blank">${isOut ? "Left out of the game" : row && !row.name ? "This row is no card" : isStale ? "Its face comes back once the mistakes are mended" : ""}</div>`
        }
        <div class="stack">
          ${
            row &&
            html`<div class="row">
            ${face && !isOut && html`<button onClick=${() => (commit(), onCard(row.key))}>Its rules</button>`}
            ${isOut && html`<button onClick=${() => putBack(sheet, row)}>Put back</button>`}
            <button onClick=${() => copyCard(sheet, row)}>Duplicate</button>
            <button onClick=${() => removeCard(sheet, row)}>Remove</button>
          </div>`
          }
          <${CardMistakes} mistakes=${mistakes} sheet=${sheet} row=${row} />
        </div>
      </section>
    </div>
    ${asked && html`<${ColumnDialog} sheet=${sheet} column=${asked.column} onClose=${() => setAsked(null)} />`}
  `;
}
