// What to vary, for which aims, and how far the search has got.
/** @import { Choices, Chosen, Varied, Wish } from "./types.js" */
import { html, useId, useRef } from "../vendor/vendor.js";
import { Tick, valueOf, written } from "../core/ui.js";
import { Choice, MeterBox, Players, Sizes, WholeNumber, isFilledIn } from "../playtest/parts.js";
import { begin, chosen, running, stop } from "./searches.js";

const LARGEST = 999_999_999;
const ANY = { min: -LARGEST, max: LARGEST };
const WHO = { expert: "Expert bots", random: "Random players" };

/** @param {Chosen} changes */
const choose = (changes) => (chosen.value = { ...chosen.peek(), ...changes });

/** @param {keyof Chosen} name */
const setter = (name) => (/** @type {unknown} */ value) => choose({ [name]: value });

/** @param {{ choices: Choices, ready: boolean }} props `ready` is false while the rules have a mistake */
export function Controls({ choices, ready }) {
  const { numbers: wishes = {}, games = choices.sizes.Standard, seed = 0, who = "expert", ...rest } = chosen.value;
  const wishFor = (/** @type {Varied} */ number) => ({ on: number === choices.numbers[0], ...wishes[number.name] });
  const varied = choices.numbers.filter((number) => wishFor(number).on);
  const onCards = varied.some((number) => number.cards.length > 0);
  const cards = onCards && (rest.cards ?? true);
  const seats = choices.has_rivals && (rest.seats ?? varied.some((number) => !number.cards.length));
  const { length = !choices.has_rivals && !cards, shortest = NaN, longest = NaN, unit = "moves" } = rest;
  const players = choices.players.find((count) => count === rest.players) ?? choices.players[0];
  const lacking = !varied.length ? "Choose something to vary." : cards || seats || length ? "" : "Choose an aim.";
  const free = ready && !lacking && !running.value;
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  const note = useId();

  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (!free || !isFilledIn(form.current)) return;
    const aims = [cards && "cards", seats && "seats", length && `${unit}=${shortest}..${longest}`].filter(Boolean);
    void begin({ vary: varied.map((number) => asked(number, wishFor(number))), aims, games, players, seed, who });
  };

  return html`
    <form ref=${form} class="lab-form" noValidate onSubmit=${submit}>
      <fieldset class="balance-group">
        <legend>What may change</legend>
        ${choices.numbers.map((number) => html`<${NumberChoice} key=${number.name} number=${number} wish=${wishFor(number)} />`)}
      </fieldset>
      <fieldset class="balance-group">
        <legend>Aim for</legend>
        ${onCards && html`<${Tick} on=${cards} set=${setter("cards")}>Even cards<//>`}
        ${choices.has_rivals && html`<${Tick} on=${seats} set=${setter("seats")}>Fair seats<//>`}
        <${Tick} on=${length} set=${setter("length")}>A length of game<//>
        ${
          length &&
          html`<div class="balance-range">
          <${WholeNumber} label="Shortest" value=${shortest} min=${1} max=${LARGEST} set=${setter("shortest")} />
          to
          <${WholeNumber} label="Longest" value=${longest} min=${1} max=${LARGEST} set=${setter("longest")} />
          <select aria-label="Counted in" value=${unit} onChange=${(/** @type {Event} */ event) => choose({ unit: valueOf(event) })}>
            <option>moves</option>
            <option>turns</option>
          </select>
        </div>`
        }
      </fieldset>
      <${Sizes} legend="How carefully" sizes=${choices.sizes} games=${games} set=${setter("games")} />
      <details>
        <summary>More choices</summary>
        <${Players} allowed=${choices.players} players=${players} set=${setter("players")} />
        <${Choice} label="Who plays" options=${Object.entries(WHO)} value=${who} set=${setter("who")} />
        <label class="lab-field">
          Seed <${WholeNumber} label="Seed" value=${seed} min=${0} max=${choices.most_seed} set=${setter("seed")} />
        </label>
      </details>
      <button ref=${button} class="primary" aria-disabled=${!free} aria-describedby=${note}>Search</button>
      <p id=${note} class="muted small">${lacking || "It takes some minutes, and goes on while you use the other tabs."}</p>
      ${running.value && html`<${Meter} onGone=${() => button.current?.focus()} />`}
    </form>
  `;
}

/**
 * @param {Varied} number
 * @param {Wish} wish
 */
function asked(number, { only, low = number.low, high = number.high }) {
  const name = number.cards.find((card) => card.name === only)?.name ?? number.name;
  return low === number.low && high === number.high ? name : `${name}=${low}..${high}`;
}

/** @param {{ number: Varied, wish: Wish }} props */
function NumberChoice({ number, wish }) {
  const { name, label, now, cards } = number;
  const { on = false, only = "", low = number.low, high = number.high } = wish;
  /** @param {Wish} changes */
  const set = (changes) => choose({ numbers: { ...chosen.peek().numbers, [name]: { ...wish, ...changes } } });
  return html`
    <${Tick} on=${on} set=${(/** @type {boolean} */ to) => set({ on: to })}>
      ${label} <small class="muted">${cards.length ? "on cards" : `now ${now}`}</small>
    <//>
    ${
      on &&
      html`<div class="balance-range">
      ${
        cards.length > 0 &&
        html`<select class="whole-row" aria-label="${label} of" value=${only} onChange=${(/** @type {Event} */ event) => set({ only: valueOf(event) })}>
        <option value="">Every card</option>
        ${cards.map((card) => html`<option value=${card.name}>${card.label}</option>`)}
      </select>`
      }
      from <${WholeNumber} label="${label}, from" value=${low} ...${ANY} set=${(/** @type {number} */ to) => set({ low: to })} />
      to <${WholeNumber} label="${label}, to" value=${high} ...${ANY} set=${(/** @type {number} */ to) => set({ high: to })} />
    </div>`
    }
  `;
}

/** @param {{ onGone?: () => void }} props */
export function Meter({ onGone }) {
  const { progress, restarted } = running.value ?? {};
  return html`
    <${MeterBox} onGone=${onGone}>
      <p role="status">${progress?.doing ?? "Getting the game ready"}…</p>
      <progress key=${!progress} aria-label="Progress of this stage" ...${progress ? { value: progress.share } : {}} />
      <div class="row">
        <span class="muted small">
          ${progress?.learning ? "The bots are learning it" : `${written(progress?.played ?? 0)} games so far`}
        </span>
        <button type="button" onClick=${stop}>Stop</button>
      </div>
      ${restarted && html`<p class="small">Cardwright had to start again, so the search began anew.</p>`}
    <//>
  `;
}
