// A slip of paper over the table: a card to read, the reason why something is barred, or a hint.
/** @import { Place } from "../core/types.js" */
/** @import { Bar, Hint, Note } from "./types.js" */
import { CardFace } from "../cards/face.js";
import { Message } from "../core/message.js";
import { showLine } from "../core/route.js";
import { html, useLayoutEffect, useRef } from "../vendor/vendor.js";
import { choose, closeNote } from "./picking.js";

/** @param {{ note: Note }} props */
export function NoteView({ note }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const [opener, element] = [document.activeElement, box.current];
    element?.focus({ preventScroll: true });
    return () => {
      if (opener instanceof HTMLElement && element?.contains(document.activeElement)) opener.focus();
    };
  }, [note]);
  const title = note.kind === "card" ? note.face.name : note.kind === "hints" ? "Hint" : "Not allowed";
  return html`
    <div class="table-note" role="dialog" aria-label=${title} tabindex="0" ref=${box}>
      ${note.kind === "card" && html`<${CardFace} face=${note.face} numbers=${note.piece.numbers} />`}
      <h3><bdi>${title}</bdi></h3>
      ${note.kind === "hints" ? html`<${Hints} hints=${note.hints} />` : note.bars.map((bar) => html`<${Reason} bar=${bar} />`)}
      ${
        note.kind === "card" &&
        html`
        ${note.piece.notes.length > 0 && html`<p><b>Now:</b> ${note.piece.notes.join(", ")}</p>`}
        ${note.face.text && html`<p dir="auto">${note.face.text}</p>`}
        ${note.rules
          .filter((rule) => !note.bars.some((bar) => bar.rule === rule.title))
          .map(({ title, says }) => html`<p><b>${title}.</b> ${says}</p>`)}
      `
      }
      <button class="quiet icon table-close" aria-label="Close" onClick=${closeNote}>×</button>
    </div>
  `;
}

/** @param {{ place: Place | null }} props */
export const LineLink = ({ place }) =>
  place && html`<button class="link" onClick=${() => showLine(place)}>Show the line</button>`;

/** @param {{ bar: Bar }} props */
function Reason({ bar: { move, reason, rule, says, place } }) {
  return html`
    <div class="table-reason">
      <p><b>“${move}” is barred${rule && ` by the rule “${rule}”`}.</b> ${says}</p>
      <p class="small"><${Message} text=${reason} /> <${LineLink} place=${place} /></p>
    </div>
  `;
}

/** @param {{ hints: Hint[] }} props */
function Hints({ hints }) {
  return html`
    <p class="muted small">What a bot would do, knowing only what you know.</p>
    <div class="table-answers" data-begun="true">
      ${hints.map(
        ({ label, move, worth }, at) => html`
          <button class="table-play ${at ? "" : "primary"}" onClick=${() => choose({ move, starts: [] })}>
            <b>${label}</b> <small>${worth}</small>
          </button>
        `,
      )}
    </div>
  `;
}
