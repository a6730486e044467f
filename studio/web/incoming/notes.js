// What Python has to say of files that came in.
/** @import { Trouble } from "./types.js" */
import { html } from "../vendor/vendor.js";
import { Message, capital } from "../core/ui.js";

/** @param {string} text */
const sentence = (text) => (/[.?!]$/.test(text) ? capital(text) : `${capital(text)}.`);

/**
 * Python's words, in which a line of rules stands between backticks.
 * @param {string} text
 */
const withCode = (text) => html`<${Message} text=${sentence(text)} />`;

/** @param {{ notes: string[] }} props */
export function Notes({ notes }) {
  if (!notes.length) return null;
  return html`<ul class="incoming-notes">${notes.map((note) => html`<li>${withCode(note)}</li>`)}</ul>`;
}

/** @param {{ troubles: Trouble[] }} props */
export function Troubles({ troubles }) {
  if (!troubles.length) return null;
  return html`
    <div class="box error" role="alert">
      ${troubles.map(({ file, problem }) => html`<p>${file && html`<strong>${file}</strong><br />`}${withCode(problem)}</p>`)}
    </div>
  `;
}
