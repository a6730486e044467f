// Remix without typing: settings, rules and blocks as controls. Each change is an edit of the text.
import { html, useEffect } from "../vendor/vendor.js";
import { go } from "../core/route.js";
import { Problem, Waiting } from "../core/ui.js";
import { original, project } from "../core/work.js";
import { Canvas } from "./canvas.js";
import { run, shown, trouble } from "./changes.js";
import { Outcome, Question } from "./outcome.js";
import { Settings } from "./settings.js";
import { Switches } from "./switches.js";

const PARTS = [
  { id: "remix-settings", title: "Settings", hint: "The numbers that the rules rest on.", Body: Settings },
  { id: "remix-rules", title: "Rules", hint: "Switch one off, and see what the game is without it.", Body: Switches },
  { id: "remix-blocks", title: "Blocks", hint: "The game as on boardgameBuilder’s canvas.", Body: Canvas },
];

export function Panel() {
  useEffect(() => void run(), [project.value, original.value]);
  const controls = shown.value?.controls;
  if (!controls && !trouble.value) return html`<${Waiting} />`;
  /** @param {string} id */
  const jump = (id) => {
    document.getElementById(id)?.scrollIntoView();
    document.getElementById(id)?.focus({ preventScroll: true });
  };
  return html`
    <div class="page remix">
      <div class="remix-main">
        <${Problem} error=${trouble.value}>
          <p>${trouble.value?.diagnostics.length ? "These controls work again once it is mended." : ""}</p>
          <div class="row">
            <button onClick=${() => go("rules")}>Open the rules</button>
            ${!trouble.value?.diagnostics.length && html`<button onClick=${run}>Try again</button>`}
          </div>
        <//>
        ${
          controls &&
          html`
          <nav class="remix-jumps" aria-label="On this tab">
            ${PARTS.map(({ id, title }) => html`<button class="quiet" aria-label="Go to ${title}" onClick=${() => jump(id)}>${title}</button>`)}
          </nav>
          <fieldset disabled=${trouble.value !== null}>
            ${PARTS.map(
              ({ id, title, hint, Body }) => html`
                <section aria-labelledby=${id}>
                  <header><h2 id=${id} tabindex="-1">${title}</h2> <p class="muted">${hint}</p></header>
                  <${Body} controls=${controls} />
                </section>
              `,
            )}
          </fieldset>
        `
        }
      </div>
      ${!trouble.value && html`<${Outcome} />`}
      <${Question} />
    </div>
  `;
}
