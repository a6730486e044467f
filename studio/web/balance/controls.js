// What to vary, for which aims, and how far the search has got.
/** @import { Choices, Chosen, Varied, Wish } from "./types.js" */
import { html, useId, useLayoutEffect, useRef } from "../vendor/vendor.js";
import { begin, chosen, running, stop } from "./searches.js";

const LARGEST = 999_999_999;
const WHO = { expert: "Expert bots", random: "Random players" };

/** @param {Chosen} changes */
const choose = (changes) => (chosen.value = { ...chosen.peek(), ...changes });

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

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
  const [form, button] = [
    useRef(/** @type {HTMLFormElement | null} */ (null)),
    useRef(/** @type {HTMLElement | null} */ (null)),
  ];
  const note = useId();

  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (!free) return;
    form.current?.querySelector("details:has(:invalid)")?.setAttribute("open", "");
    if (!form.current?.reportValidity()) return;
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
        ${onCards && html`<${Tick} label="Even cards" on=${cards} set=${(/** @type {boolean} */ on) => choose({ cards: on })} />`}
        ${choices.has_rivals && html`<${Tick} label="Fair seats" on=${seats} set=${(/** @type {boolean} */ on) => choose({ seats: on })} />`}
        <${Tick} label="A length of game" on=${length} set=${(/** @type {boolean} */ on) => choose({ length: on })} />
        ${
          length &&
          html`<div class="balance-range">
          <${Whole} label="Shortest" value=${shortest} min=${1} set=${(/** @type {number} */ to) => choose({ shortest: to })} />
          to
          <${Whole} label="Longest" value=${longest} min=${1} set=${(/** @type {number} */ to) => choose({ longest: to })} />
          <select aria-label="Counted in" value=${unit} onChange=${(/** @type {Event} */ event) => choose({ unit: inputOf(event).value })}>
            <option>moves</option>
            <option>turns</option>
          </select>
        </div>`
        }
      </fieldset>
      <fieldset class="lab-sizes">
        <legend>How carefully</legend>
        ${Object.entries(choices.sizes).map(
          ([name, count]) => html`
            <label>
              <input type="radio" name="size" checked=${count === games} onChange=${() => choose({ games: count })} />
              <span>${name}</span>
            </label>
          `,
        )}
      </fieldset>
      <details>
        <summary>More choices</summary>
        ${
          choices.players.length > 1 &&
          html`<label class="lab-field">
          Players
          <select value=${players} onChange=${(/** @type {Event} */ event) => choose({ players: Number(inputOf(event).value) })}>
            ${choices.players.map((count) => html`<option value=${count}>${count}</option>`)}
          </select>
        </label>`
        }
        <label class="lab-field">
          Who plays
          <select value=${who} onChange=${(/** @type {Event} */ event) => choose({ who: inputOf(event).value })}>
            ${Object.entries(WHO).map(([key, label]) => html`<option value=${key}>${label}</option>`)}
          </select>
        </label>
        <label class="lab-field">
          Seed
          <${Whole} label="Seed" value=${seed} min=${0} max=${choices.most_seed} set=${(/** @type {number} */ to) => choose({ seed: to })} />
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
    <${Tick} label=${label} aside=${cards.length ? "on cards" : `now ${now}`} on=${on} set=${(/** @type {boolean} */ to) => set({ on: to })} />
    ${
      on &&
      html`<div class="balance-range">
      ${
        cards.length > 0 &&
        html`<select class="whole-row" aria-label="${label} of" value=${only} onChange=${(/** @type {Event} */ event) => set({ only: inputOf(event).value })}>
        <option value="">Every card</option>
        ${cards.map((card) => html`<option value=${card.name}>${card.label}</option>`)}
      </select>`
      }
      from <${Whole} label="${label}, from" value=${low} set=${(/** @type {number} */ to) => set({ low: to })} />
      to <${Whole} label="${label}, to" value=${high} set=${(/** @type {number} */ to) => set({ high: to })} />
    </div>`
    }
  `;
}

/** @param {{ label: string, aside?: string, on: boolean, set: (on: boolean) => void }} props */
function Tick({ label, aside, on, set }) {
  return html`
    <label class="balance-tick">
      <input type="checkbox" checked=${on} onChange=${(/** @type {Event} */ event) => set(inputOf(event).checked)} />
      <span>${label} ${aside && html`<small class="muted">${aside}</small>`}</span>
    </label>
  `;
}

/**
 * What cannot be read as a number is held as NaN, so that drawing again leaves it as it was typed.
 * @param {{ label: string, value: number, min?: number, max?: number, set: (value: number) => void }} props
 */
function Whole({ label, value, min = -LARGEST, max = LARGEST, set }) {
  return html`<input
    type="number"
    required
    aria-label=${label}
    min=${min}
    max=${max}
    value=${Number.isNaN(value) ? undefined : value}
    onInput=${(/** @type {Event} */ event) => set(inputOf(event).valueAsNumber)}
  />`;
}

/** @param {{ onGone?: () => void }} props `onGone` is for when it leaves with the focus in it */
export function Meter({ onGone }) {
  const { progress, restarted } = running.value ?? {};
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = box.current;
    element?.scrollIntoView({ block: "nearest" });
    return () => void (element?.contains(document.activeElement) && onGone?.());
  }, []);
  return html`
    <div ref=${box} class="lab-meter">
      <p role="status">${progress?.doing ?? "Getting the game ready"}…</p>
      <progress key=${!progress} aria-label="Progress of this stage" ...${progress ? { value: progress.share } : {}} />
      <div class="row">
        <span class="muted small">
          ${progress?.learning ? "The bots are learning it" : `${(progress?.played ?? 0).toLocaleString("en")} games so far`}
        </span>
        <button type="button" onClick=${stop}>Stop</button>
      </div>
      ${restarted && html`<p class="small">Cardwright had to start again, so the search began anew.</p>`}
    </div>
  `;
}
