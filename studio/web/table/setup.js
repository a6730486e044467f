// Choosing who plays.
/** @import { Refusal } from "../core/errors.js" */
/** @import { Chair } from "./types.js" */
import { asRefusal } from "../core/errors.js";
import { call } from "../core/python.js";
import { Dialog, Problem, useAnswer } from "../core/ui.js";
import { project } from "../core/work.js";
import { html, useState } from "../vendor/vendor.js";
import { enqueue, seating, start } from "./match.js";

const KINDS = { human: "Person", bot: "Bot", expert: "Expert bot", random: "Bot that plays at random" };
const LONGEST_NAME = 20;
/** @type {Chair[]} */
const [PERSON, BOT] = [
  { kind: "human", name: "" },
  { kind: "bot", name: "" },
];

/** @param {Event} event */
const valueOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @param {{ onClose: () => void }} props */
export function SetupDialog({ onClose }) {
  const text = project.value;
  const allowed = useAnswer(() => /** @type {Promise<number[]>} */ (call("table.counts", { project: text })), [text]);
  const [given, setGiven] = useState(seating.value?.chairs ?? [PERSON]);
  const [wanted, setWanted] = useState(given.length);
  const [seed, setSeed] = useState("");
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const counts = allowed.value ?? [wanted];
  const count = counts.includes(wanted) ? wanted : counts[0];
  const chairs = Array.from({ length: count }, (_, at) => given[at] ?? BOT);

  /** @param {number} at @param {Record<string, string>} changed */
  const seat = (at, changed) => setGiven(chairs.with(at, /** @type {Chair} */ ({ ...chairs[at], ...changed })));
  /** @param {Event} event */
  const deal = (event) => {
    event.preventDefault();
    void enqueue(() => start(chairs, seed).then(onClose, (thrown) => setError(asRefusal(thrown))));
  };
  return html`
    <${Dialog} title="New game" onClose=${onClose}>
      <form class="stack table-setup" onSubmit=${deal}>
        <label>
          Players
          <select value=${count} disabled=${counts.length < 2} onChange=${(/** @type {Event} */ e) => setWanted(+valueOf(e))}>
            ${counts.map((each) => html`<option value=${each}>${each}</option>`)}
          </select>
        </label>
        <ol>
          ${chairs.map(
            ({ kind, name }, at) => html`
              <li>
                <select
                  aria-label="Player ${at + 1}"
                  value=${kind}
                  onChange=${(/** @type {Event} */ e) => seat(at, { kind: valueOf(e), name: "" })}
                >
                  ${Object.entries(KINDS).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
                </select>
                ${
                  kind === "human" &&
                  html`<input
                  aria-label="Name of player ${at + 1}"
                  placeholder="Name (optional)"
                  maxlength=${LONGEST_NAME}
                  value=${name}
                  onInput=${(/** @type {Event} */ e) => seat(at, { name: valueOf(e) })}
                />`
                }
              </li>
            `,
          )}
        </ol>
        ${
          chairs.some((chair) => chair.kind === "expert") &&
          html`<p class="muted small">The expert is usually stronger than the bot. It first takes a little while to learn the game.</p>`
        }
        <label>
          Seed
          <input inputmode="numeric" placeholder="Any" value=${seed} onInput=${(/** @type {Event} */ e) => setSeed(valueOf(e))} />
        </label>
        <p class="muted small">
          The same seed gives the same deal.${seating.value && ` The game on the table has the seed ${seating.value.seed}.`}
        </p>
        <${Problem} error=${error ?? allowed.error} />
        <div class="row end"><button class="primary">Deal</button></div>
      </form>
    <//>
  `;
}
