// Piles and the cards in them. No key and no id is given to a card: its place in the page says only what is drawn.
/** @import { Faces, Piece, Pile } from "./types.js" */
import { Die } from "../cards/die.js";
import { CardBack, CardFace, describe } from "../cards/face.js";
import { html, signal } from "../vendor/vendor.js";
import { isPicked, picking, tap } from "./picking.js";

const MOST_APART = 5; // cards of a row that do not overlap while there is room

/** The id of the stack that is being looked through. */
export const opened = signal(/** @type {string | null} */ (null));

/** @param {number} count */
export const cardCount = (count) => `${count || "no"} card${count === 1 ? "" : "s"}`;

/** @param {number} count */
const diceCount = (count) => (count === 1 ? "1 die" : `${count || "no"} dice`);

/** @param {{ piece: Piece, faces: Faces }} props */
export function Picture({ piece, faces }) {
  if (piece.is_die && !piece.word) return html`<${Die} />`;
  return piece.word ? html`<${CardFace} face=${faces[piece.word]} numbers=${piece.numbers} />` : html`<${CardBack} />`;
}

/** Those of one row stand together. @param {{ piles: Pile[], faces: Faces }} props */
export function Piles({ piles, faces }) {
  return piles.map((pile, at) => {
    const { row } = pile;
    if (!row) return html`<${PileView} pile=${pile} faces=${faces} />`;
    if (piles[at - 1]?.row?.id === row.id) return null;
    return html`
      <div class="table-row" role="group" aria-label=${row.title}>
        <div data-grid=${row.is_grid} style=${{ "--columns": row.across }}>
          ${piles.filter((each) => each.row?.id === row.id).map((each) => html`<${InRow} pile=${each} faces=${faces} />`)}
        </div>
        <span class="table-label" aria-hidden="true"><bdi>${pile.name}</bdi></span>
      </div>
    `;
  });
}

/** While a move may name it, the whole pile is a button. @param {{ pile: Pile, faces: Faces }} props */
function InRow({ pile, faces }) {
  const step = picking.value?.step;
  const picked = isPicked({ spot: pile.id, copy: 0 });
  const lit = Boolean(step?.lit[pile.id]) && !picked;
  const isButton = lit || picked || (pile.count === 0 && Boolean(step?.starts.length));
  const notes = pile.gauges.map(({ name, words }) => (words === "yes" ? name : `${name} ${words}`));
  return html`
    <div class="table-pile" data-shape=${pile.shape} role="group" aria-label="${pile.title}, ${cardCount(pile.count)}">
      <div class="table-cards" data-pile=${pile.id}>
        ${pile.count === 0 && html`<span class="table-empty"></span>`}
        <${Fan} pile=${pile} faces=${faces} down=${pile.shape === "column"} />
        ${
          isButton &&
          html`<button
            class="table-target"
            data-lit=${lit}
            aria-pressed=${lit || picked ? picked : undefined}
            aria-label="${pile.title}${lit ? " (lit)" : ""}"
            title=${step?.lit[pile.id]?.label}
            tabindex=${lit || picked ? 0 : -1}
            onClick=${() => tap({ spot: pile.id, copy: 0 })}
          ></button>`
        }
      </div>
      ${notes.length > 0 && html`<span class="table-marks">${notes.map((each) => html`<bdi>${each}</bdi>`)}</span>`}
    </div>
  `;
}

/** @param {{ pile: Pile, faces: Faces }} props */
export function PileView({ pile, faces }) {
  const label = `${pile.title}, ${pile.dice ? diceCount(pile.count) : cardCount(pile.count)}`;
  const isStack = pile.shape === "stack" && pile.count > 0;
  const isCounted = pile.count > (pile.shape === "row" ? MOST_APART : 0);
  return html`
    <div class="table-pile" data-shape=${pile.shape} data-dice=${pile.dice} role="group" aria-label=${label}>
      <div class="table-cards" data-pile=${pile.id}>
        ${pile.count === 0 && html`<span class="table-empty"></span>`}
        ${isStack ? html`<${Stack} pile=${pile} faces=${faces} />` : html`<${Fan} pile=${pile} faces=${faces} />`}
      </div>
      <span class="table-label" aria-hidden="true"><bdi>${pile.name}</bdi>${isCounted && html`<b>${pile.count}</b>`}</span>
    </div>
  `;
}

/** @param {{ pile: Pile, faces: Faces }} props */
function Stack({ pile, faces }) {
  const [top] = pile.pieces;
  return html`
    <button
      class="table-card table-stack"
      data-word=${top.word ?? ""}
      data-depth=${pile.count > 12 ? "deep" : pile.count > 1 ? "some" : "one"}
      onClick=${() => (opened.value = pile.id)}>
      <span class="unseen">Look through: ${pile.title}. On top: </span>
      <${Picture} piece=${top} faces=${faces} />
    </button>
  `;
}

/** Cards side by side, which overlap as far as they have to; or, `down`, one below another with the top one last.
 * @param {{ pile: Pick<Pile, "id" | "pieces" | "numbered">, faces: Faces, down?: boolean }} props */
export function Fan({ pile: { id, pieces, numbered }, faces, down }) {
  if (!pieces.length) return null;
  const step = picking.value?.step;
  const slots = pieces.map((piece, at) => {
    const place = `${id}@${at + 1}`;
    const byPlace = Boolean(step?.lit[place] ?? step?.picked[place]);
    const copy = byPlace ? 0 : pieces.slice(0, at).filter((each) => each.spot === piece.spot).length;
    const number = numbered || byPlace ? at + 1 : 0;
    const spot = byPlace ? place : piece.spot;
    return html`<${Slot} piece=${piece} faces=${faces} spot=${spot} copy=${copy} number=${number} first=${at === 0} />`;
  });
  if (down) return html`<div class="table-column" onKeyDown=${moveFocus}>${slots.reverse()}</div>`;
  return html`<div class="table-fan" data-many=${pieces.length > MOST_APART} onKeyDown=${moveFocus}>${slots}</div>`;
}

/** @param {{ piece: Piece, faces: Faces, spot: string | null, copy: number, number: number, first: boolean }} props */
function Slot({ piece, faces, spot, copy, number, first }) {
  const face = piece.word ? faces[piece.word] : undefined;
  const step = picking.value?.step;
  const picked = isPicked({ spot, copy });
  const lit = Boolean(spot && step?.lit[spot]) && !picked;
  const name = face ? describe(face, piece.numbers) : piece.name;
  const label = [number ? `${number}: ${name}` : name, ...piece.notes].join(", ");
  const picture = html`<${Picture} piece=${piece} faces=${faces} />`;
  const isWide = number > 0 || piece.notes.length > 0 || piece.piles.length > 0;
  const isPlain = !number && !piece.notes.length;
  return html`
    <div class="table-slot" data-kind=${isWide ? "wide" : piece.is_die ? "die" : (face?.design ?? "back")}>
      <div class="table-host">
        ${
          spot
            ? html`<button
              class="table-card"
              data-word=${piece.word ?? ""}
              data-lit=${lit}
              aria-pressed=${lit || picked ? picked : undefined}
              title=${(lit && step?.lit[spot]?.label) || (face && (face.text || face.powers.length) ? name : undefined)}
              tabindex=${lit || picked || first ? 0 : -1}
              onClick=${() => tap({ spot, copy, piece, face })}
            >
              ${number > 0 && html`<span class="unseen">${number}: </span>`}${picture}<span class="unseen">${piece.notes.map((each) => `, ${each}`)}${lit && " (lit)"}</span></button>`
            : html`<span class="table-card" data-word="" role="img" aria-label=${label} aria-hidden=${isPlain}>${picture}</span>`
        }
        ${number > 0 && html`<b class="table-number" aria-hidden="true">${number}</b>`}
        ${
          piece.notes.length > 0 &&
          html`<span class="table-marks" aria-hidden="true">${piece.notes.map((each) => html`<bdi>${each}</bdi>`)}</span>`
        }
      </div>
      ${piece.piles.map(
        (pile) => html`
          <div class="table-attached" data-pile=${pile.id} role="group" aria-label=${pile.title}>
            <${Fan} pile=${pile} faces=${faces} />
          </div>
        `,
      )}
    </div>
  `;
}

/** The arrow keys reach the cards of a pile that Tab passes over. @param {KeyboardEvent} event */
function moveFocus(event) {
  const fan = /** @type {HTMLElement} */ (event.currentTarget);
  const isColumn = fan.matches(".table-column");
  const way = { ArrowLeft: -1, ArrowRight: 1, ...(isColumn && { ArrowUp: -1, ArrowDown: 1 }) }[event.key];
  if (!way || event.defaultPrevented) return;
  const cards = [...(fan.closest(".table-cards") ?? fan).querySelectorAll("button")];
  cards.at((cards.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + way) % cards.length)?.focus();
  event.preventDefault();
}
