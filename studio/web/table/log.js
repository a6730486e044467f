// What has happened: the latest moves beside the table, and the whole log on request.
/** @import { Entry, Showing } from "./types.js" */
import { Dialog, Problem, useAnswer, Waiting } from "../core/ui.js";
import { html } from "../vendor/vendor.js";
import { inTurn } from "./match.js";

/** Those since the viewer's own last move are news. @param {{ shown: Showing, onMore: () => void }} props */
export function Recent({ shown: { log, scene, introduction }, onMore }) {
  const own = log.findLastIndex((entry) => entry.seat === scene.near?.seat);
  const since = scene.near ? Math.min(own + 1, log.length - 1) : log.length - 1;
  return html`
    <div class="table-recent" role="region" aria-label="Latest moves" tabindex="0">
      <${Entries} entries=${log} since=${since} />
      ${
        log[0]?.number === 0 &&
        html`<div class="table-introduction">${introduction.map((each) => html`<p dir="auto">${each}</p>`)}</div>`
      }
    </div>
    <button class="quiet table-more" onClick=${onMore}>Log</button>
  `;
}

/** @param {{ entries: Entry[], since: number }} props */
export function Entries({ entries, since }) {
  const items = entries.map(
    ({ line, details }, at) => html`<li data-news=${at >= since}><b>${line}</b> <span>${details.join(" ")}</span></li>`,
  );
  return html`<ol class="table-log">${items}</ol>`;
}

/** @param {{ shown: Showing, onClose: () => void }} props */
export function LogDialog({ shown, onClose }) {
  const { value, error } = useAnswer(() => /** @type {Promise<Entry[]>} */ (inTurn("table.log")), [shown]);
  return html`
    <${Dialog} title="Log" onClose=${onClose}>
      <${Problem} error=${error} />
      <div class="table-whole-log" role="region" aria-label="Every move" tabindex="0">
        ${value ? html`<${Entries} entries=${value} since=${0} />` : html`<${Waiting} />`}
      </div>
    <//>
  `;
}
