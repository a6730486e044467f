// The palette: every block that a game could take, and a search among them.
/** @import { Offer, Slot } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { fixed } from "../core/python.js";
import { showHelp } from "../core/route.js";
import { Dialog, Problem, Waiting, useAnswer, valueOf } from "../core/ui.js";

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * How well a block fits a search: 2 by one of its names, 1 by what it does, and 0 not at all. Each word of the search
 * has to start a word, and "deckbuilding" finds "deck building".
 * @param {Offer} offer
 * @param {string[]} asked
 */
function fit({ name, says, also }, asked) {
  /** @param {string} text */
  const has = (text) => {
    const tails = wordsOf(text).map((_, at, words) => words.slice(at).join(""));
    return asked.every((word) => tails.some((tail) => tail.startsWith(word)));
  };
  return [name, ...also].some(has) ? 2 : has(`${name} ${says}`) ? 1 : 0;
}

/** @param {{ slots: Slot[], onTake: (offer: Offer) => void, onClose: () => void }} props */
export function Palette({ slots, onTake, onClose }) {
  const { value: offers, error } = useAnswer(() => /** @type {Promise<Offer[]>} */ (fixed("palette")), []);
  const [search, setSearch] = useState("");
  const asked = wordsOf(search);
  const fits = new Map(offers?.map((offer) => [offer, fit(offer, asked)]));
  /** @type {(one: Offer, other: Offer) => number} */
  const betterFirst = (one, other) => (fits.get(other) ?? 0) - (fits.get(one) ?? 0);
  const fitting = (offers ?? []).filter((offer) => fits.get(offer)).sort(betterFirst);
  const isPlaced = (/** @type {Offer} */ { id }) => slots.some(({ blocks }) => blocks.some((each) => each.id === id));
  const groups = slots
    .map((slot) => ({ slot, found: fitting.filter((offer) => offer.slot === slot.id && !isPlaced(offer)) }))
    .filter(({ found }) => found.length)
    .sort((one, other) => betterFirst(one.found[0], other.found[0]));
  const placed = asked.length ? fitting.filter((offer) => isPlaced(offer) && fits.get(offer) === 2) : [];
  const noneFits = offers && !groups.length;
  return html`
    <${Dialog} title=${slots.length > 1 ? "The palette" : slots[0].label} onClose=${onClose} wide>
      <div class="remix-palette">
        <input type="search" aria-label="Search the blocks" placeholder="Search" value=${search} onInput=${(/** @type {Event} */ event) => setSearch(valueOf(event))} />
        <${Problem} error=${error} />
        ${!offers && !error && html`<${Waiting} />`}
        <p role="status" class="muted">
          ${placed.length > 0 && `Your game already has: ${placed.map(({ name }) => name).join(", ")}. `}
          ${noneFits && "No other block has those words."}
        </p>
        ${noneFits && html`<button class="link" onClick=${() => (onClose(), showHelp("recipes"))}>Look for it among the recipes</button>`}
        ${groups.map(({ slot, found }) => html`<${Group} key=${slot.id} slot=${slot} offers=${found} named=${slots.length > 1} onTake=${onTake} />`)}
      </div>
    <//>
  `;
}

/** @param {{ slot: Slot, offers: Offer[], named: boolean, onTake: (offer: Offer) => void }} props */
function Group({ slot, offers, named, onTake }) {
  const isOwn = (/** @type {Offer} */ { id }) => slot.dropped.includes(id);
  const ruled = [...offers.filter(isOwn), ...offers.filter((each) => each.says && !isOwn(each))];
  const labels = offers.filter((each) => !ruled.includes(each));
  return html`
    <section>
      ${named && html`<h3>${slot.label}</h3>`}
      ${!slot.multi && slot.blocks.length > 0 && html`<p>Your choice takes the place of <b>${slot.blocks.map((each) => each.name).join(" and ")}</b>.</p>`}
      ${
        ruled.length > 0 &&
        html`
        <p class="remix-kind">These bring rules</p>
        <div class="remix-offers">
          ${ruled.map(
            (offer) => html`
              <button key=${offer.id} type="button" onClick=${() => onTake(offer)}>
                <b>${offer.name}</b>${" "}
                <span>${isOwn(offer) ? "Brings back this game’s own rules for it." : offer.says}</span>
              </button>
            `,
          )}
        </div>
      `
      }
      ${
        labels.length > 0 &&
        html`
        <p class="remix-kind" id="labels-${slot.id}">These are only labels, until you write rules for them</p>
        <div class="row remix-labels" role="group" aria-labelledby="labels-${slot.id}">
          ${labels.map((offer) => html`<button key=${offer.id} type="button" onClick=${() => onTake(offer)}>${offer.name}</button>`)}
        </div>
      `
      }
    </section>
  `;
}
