// What to run, and how far it has got.
/** @import { Choices, Kind, Progress, Running, Settings, Who } from "./types.js" */
import { html, useEffect, useId, useRef } from "../vendor/vendor.js";
import { Tick, written } from "../core/ui.js";
import { Choice, MeterBox, Players, Sizes, WholeNumber, isFilledIn } from "./parts.js";
import { begin, cancel, chosen, NAMES, prepare, running } from "./runs.js";

/** @type {Partial<Record<Who, string>>} */
const WHO = {
  both: "Bots and experts",
  strong: "Bots only (quicker)",
  stronger: "Very strong bots (ten times slower)",
  random: "Random players",
};

/** @param {keyof Settings | "byExperts"} name */
const setter = (name) => (/** @type {unknown} */ value) => (chosen.value = { ...chosen.peek(), [name]: value });

/** @param {{ choices: Choices, ready: boolean }} props `ready` is false while the rules have a mistake */
export function Controls({ choices, ready }) {
  const {
    games = choices.sizes.Standard,
    seed = 0,
    who = "both",
    players: asked = 0,
    byExperts = false,
    card: named = "",
  } = chosen.value;
  const players = choices.players.includes(asked) ? asked : choices.players[0];
  const card = choices.priced.includes(named) ? named : choices.priced[0];
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const runButton = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const id = useId();
  useEffect(prepare, []);
  const free = ready && !running.value;

  /**
   * @param {Kind} kind
   * @param {string} [card] to compare it at other prices
   */
  const run = (kind, card) => {
    if (!free || (kind === "compare" && !card && !choices.compared_with)) return;
    const seated = kind === "compare" && !card && byExperts ? "experts" : who;
    if (isFilledIn(form.current)) void begin(kind, { games, players, seed, who: seated, ...(card && { card }) });
  };
  /** @param {Event} event */
  const submit = (event) => (event.preventDefault(), run("playtest"));

  return html`
    <form ref=${form} class="lab-form" noValidate onSubmit=${submit}>
      <${Sizes} legend="How many games" counts sizes=${choices.sizes} games=${games} set=${setter("games")} />
      <${Players} allowed=${choices.players} players=${players} set=${setter("players")} />
      <details>
        <summary>More choices</summary>
        <${Choice} label="Who plays" options=${Object.entries(WHO)} value=${who} set=${setter("who")} />
        <label class="lab-field">
          Games <${WholeNumber} label="Games" value=${games} min=${1} max=${choices.most_games} set=${setter("games")} />
        </label>
        <label class="lab-field">
          Seed <${WholeNumber} label="Seed" value=${seed} min=${0} max=${choices.most_seed} set=${setter("seed")} />
        </label>
        <p class="muted small">The same seed deals the same games. Change it for fresh deals.</p>
      </details>
      <button ref=${runButton} class="primary" aria-disabled=${!free}>Run playtest</button>
      <button
        type="button"
        aria-disabled=${!free || !choices.compared_with}
        aria-describedby=${id}
        onClick=${() => run("compare")}
      >
        Compare
      </button>
      <p id=${id} class="muted small">
        ${choices.compared_with ? `With ${choices.compared_with}, on the same deals.` : choices.why_not}
      </p>
      ${
        choices.compared_with &&
        html`<div class="muted small">
        <${Tick} on=${byExperts} set=${setter("byExperts")}>
          Let experts play the comparison. It takes minutes, as they learn each version several times.
        <//>
      </div>`
      }
      ${
        card &&
        html`<div class="lab-price">
          <${Choice} label="What should a card cost?" options=${choices.priced.map((name) => [name, name])} value=${card} set=${setter("card")} />
        </div>
        <button type="button" aria-disabled=${!free} onClick=${() => run("compare", card)}>Try other prices</button>`
      }
      ${running.value && html`<${Meter} run=${running.value} onGone=${() => runButton.current?.focus()} />`}
    </form>
  `;
}

/** @param {{ run: Running, onGone?: () => void }} props */
export function Meter({ run: { kind, progress, restarted }, onGone }) {
  const going = progress && progress.stage !== "preparing";
  const left = timeLeft(progress?.seconds_left ?? null);
  return html`
    <${MeterBox} onGone=${onGone}>
      ${going && progress.steps > 1 && html`<p class="muted small">Step ${progress.step} of ${progress.steps}</p>`}
      <p>${doing(progress)}</p>
      <progress key=${going} aria-label="Progress of the ${NAMES[kind]}" ...${going ? { value: progress.share } : {}} />
      <div class="row">
        <span class="muted small">${left}${left && progress && progress.step < progress.steps && " in this step"}</span>
        <button type="button" onClick=${cancel}>Cancel</button>
      </div>
      <div class="small" role="status">
        ${restarted && html`<p>Cardwright had to start again, so the same games are being played from the start.</p>`}
        ${progress?.move && html`<p>No game has ended for a while. If this goes on, an ending may be missing or out of reach.</p>`}
      </div>
      <p class="muted small">
        ${progress?.move ? `One game is at move ${written(progress.move)}.` : "It goes on while you use the other tabs."}
      </p>
    <//>
  `;
}

/** @param {Progress | null} progress */
function doing(progress) {
  if (!progress || progress.stage === "preparing") return "Getting the game ready…";
  const count = `${written(progress.played)} of ${written(progress.planned)}`;
  if (progress.stage === "learning") {
    const which = progress.planned > 1 ? `: lesson ${progress.played + 1} of ${progress.planned}` : "…";
    return `The experts are learning your game${which}`;
  }
  if (progress.stage === "cards") return "Finding out what the cards are worth…";
  if (progress.stage === "experts") return `The experts have played ${count} games`;
  return progress.stage === "games" ? `Played ${count} games` : `Testing for skill: ${count} more games`;
}

/** @param {number | null} seconds */
function timeLeft(seconds) {
  if (seconds === null) return "";
  if (seconds < 5) return "A few seconds left";
  if (seconds < 88) return `About ${5 * Math.round(seconds / 5)} seconds left`;
  return seconds < 5400
    ? `About ${Math.ceil(seconds / 60)} minutes left`
    : `About ${Math.round(seconds / 3600)} hours left`;
}
