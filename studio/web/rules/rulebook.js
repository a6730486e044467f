// The rulebook as the rules now read.
/** @import { Project } from "../core/types.js" */
/** @import { Book, Passage } from "./types.js" */
import { html } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { showLine } from "../core/route.js";
import { Waiting, useAnswer } from "../core/ui.js";
import { checked, project } from "../core/work.js";
import { followed } from "./places.js";
import { lastGood } from "./state.js";

/** @param {{ passage: Passage, of: Project, titled?: boolean }} props */
function Entry({ passage: { title, text, place, details, lead }, of, titled = false }) {
  const show = () => showLine(followed(place, of, project.peek() ?? of) ?? place);
  return html`
    <button class="passage" title=${titled || !title ? undefined : title} onClick=${show}>
      ${titled && html`<strong>${title}</strong> <span class="details">${details.join(" · ")}</span>`}
      ${text && html`<span class=${lead ? "said item" : "said"}>${lead && html`<b>${lead}</b>`}${text.slice(lead.length)}</span>`}
    </button>
  `;
}

export function Rulebook() {
  const good = lastGood.value;
  const { value, error } = useAnswer(
    async () => good && { of: good, book: /** @type {Book} */ (await call("rules.book", { project: good })) },
    [good],
  );
  const mistaken = checked.value?.valid === false;
  if (!value || value.of.main !== good?.main) {
    if (!error) return html`<${Waiting} />`;
    return html`<p class="waiting">${error.diagnostics.length ? "The rulebook appears once the mistakes are mended." : error.message}</p>`;
  }
  const { book, of } = value;
  return html`
    <article class="rulebook" aria-label="Rulebook">
      ${mistaken && html`<div class="stale"><p>As it last read, before the mistake</p></div>`}
      <header>
        <h2>${book.title}</h2>
        ${book.tagline && html`<p class="tagline">${book.tagline}</p>`}
        <p class="facts">${book.facts.join(" · ")}</p>
      </header>
      ${book.introduction && html`<${Entry} passage=${book.introduction} of=${of} />`}
      ${book.chapters.map(
        ({ title, passages }) => html`
          <h3>${title}</h3>
          ${passages.map((passage) => html`<${Entry} passage=${passage} of=${of} />`)}
        `,
      )}
      ${
        !book.chapters.length &&
        html`<p class="muted">Give a rule a <code>says "…"</code> line, and its sentence appears here.</p>`
      }
      ${book.cards.length > 0 && html`<h3 class="unnumbered">The cards</h3>`}
      ${book.cards.map((passage) => html`<${Entry} passage=${passage} of=${of} titled />`)}
    </article>
  `;
}
