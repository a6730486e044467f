// Looking back over a game that has ended.
/** @import { Refusal } from "../core/errors.js" */
/** @import { Closing } from "./types.js" */
import { asRefusal } from "../core/errors.js";
import { Dialog, Problem } from "../core/ui.js";
import { html, useEffect, useState } from "../vendor/vendor.js";
import { enqueue, inTurn, keep } from "./match.js";

const [WIDTH, HEIGHT] = [600, 60];
const JUDGED = "From the deal to the end, as a bot judges them with every card known.";
const NOT_JUDGED = "This game cannot be lost, so there are none to judge.";

/** @param {{ result: string, onClose: () => void }} props */
export function ReviewDialog({ result, onClose }) {
  const [reached, setReached] = useState(/** @type {number | Closing} */ (0));
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  useEffect(() => {
    let wanted = true;
    const work = async () => {
      for (let done = /** @type {number | Closing} */ (0); wanted && typeof done === "number";) {
        setReached((done = await inTurn("table.review")));
      }
      if (wanted) void enqueue(keep); // the save says that the secrets are out
    };
    work().catch((thrown) => wanted && setError(asRefusal(thrown)));
    return () => void (wanted = false);
  }, []);
  const waiting = html`<p class="waiting">Looking back over the game…<br /><progress aria-label="Review" value=${reached} /></p>`;
  return html`
    <${Dialog} title="Review" onClose=${onClose} wide>
      <div class="table-review" role="region" aria-label="The review" tabindex="0">
        <p>${result}</p>
        <${Problem} error=${error} />
        ${typeof reached === "number" ? !error && waiting : html`<${Review} review=${reached} />`}
      </div>
    <//>
  `;
}

/** @param {{ review: Closing }} props */
function Review({ review: { courses, swings, held_back, talking_points } }) {
  const marked = swings.map((swing) => swing.at);
  return html`
    <h3>Winning chances</h3>
    <p class="muted small">${courses.length ? JUDGED : NOT_JUDGED}</p>
    ${courses.map(({ player, chances }) => html`<${Course} player=${player} chances=${chances} marked=${marked} />`)}
    ${
      swings.length > 0 &&
      html`<h3>The plays that swung it most</h3>
      <ol>${swings.map((swing) => html`<li>${swing.words}</li>`)}</ol>`
    }
    <${Points} title="Answers held back" points=${held_back} />
    <${Points} title="To talk about" points=${talking_points} />
  `;
}

/** @param {{ title: string, points: string[] }} props */
const Points = ({ title, points }) =>
  points.length > 0 && html`<h3>${title}</h3><ul>${points.map((each) => html`<li>${each}</li>`)}</ul>`;

/** @param {number} chance */
const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {{ player: string, chances: number[], marked: number[] }} props */
function Course({ player, chances, marked }) {
  const last = Math.max(1, chances.length - 1);
  const line = chances.map((chance, at) => `${(WIDTH * at) / last},${HEIGHT * (1 - chance)}`).join(" ");
  const ends = `${percent(chances[0])} at the start, ${percent(chances[chances.length - 1])} at the end`;
  return html`
    <div class="table-course">
      <p><b><bdi>${player}</bdi></b> <span class="muted small">${ends}</span></p>
      <div aria-hidden="true">
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none">
          <polygon points="0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}" />
          <line x1="0" x2=${WIDTH} y1=${HEIGHT / 2} y2=${HEIGHT / 2} />
          <polyline points=${line} />
        </svg>
        ${marked.map((at, rank) => html`<b style=${{ left: percent(at / last), bottom: percent(chances[at]) }}>${rank + 1}</b>`)}
      </div>
    </div>
  `;
}
