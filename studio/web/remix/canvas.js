// The blocks in their slots, as on boardgameBuilder's canvas, and the palette to take more from.
/** @import { Controls, Offer, Placed, Slot } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { fixed } from "../core/python.js";
import { showLine } from "../core/route.js";
import { Dialog, Problem, Waiting, useAnswer } from "../core/ui.js";
import { wish, wishes } from "./changes.js";

/**
 * @param {string} slot
 * @param {{ add: string } | { drop: string }} what
 */
function change(slot, what) {
  wish(
    { key: `slot ${slot} ${JSON.stringify(what)}`, read: () => what, ask: () => ["remix.change_blocks", what] },
    (same) => same,
  );
}

/** @param {{ controls: Controls }} props */
export function Canvas({ controls: { slots } }) {
  // The id of the slot that the palette is open for; "" for them all.
  const [open, setOpen] = useState(/** @type {string | null} */ (null));
  return html`
    <div class="remix-canvas">
      ${slots.map((slot) => html`<${OneSlot} key=${slot.id} slot=${slot} onOpen=${() => setOpen(slot.id)} />`)}
    </div>
    <p class="remix-whole"><button type="button" onClick=${() => setOpen("")}>Search the whole palette</button></p>
    ${open !== null && html`<${Palette} slots=${slots.filter((slot) => !open || slot.id === open)} onClose=${() => setOpen(null)} />`}
  `;
}

/** @param {{ slot: Slot, onOpen: () => void }} props */
function OneSlot({ slot: { id, label, multi, blocks }, onOpen }) {
  const busy = wishes.value.some(({ knob }) => knob.key.startsWith(`slot ${id} `));
  const verb = multi || !blocks.length ? "Add" : "Swap";
  /** @type {(event: Event, block: Placed) => void} */
  const drop = (event, block) => {
    /** @type {HTMLElement} */ (event.currentTarget)
      .closest(".remix-slot")
      ?.querySelector(/** @type {"button"} */ (".remix-add"))
      ?.focus();
    change(id, { drop: block.id });
  };
  return html`
    <div class="remix-slot ${multi ? "multi" : ""} ${blocks.length ? "filled" : ""}" role="group" aria-label=${label} aria-busy=${busy}>
      <h3>${label} <span>${busy ? "trying it out…" : multi ? "any number" : "one"}</span></h3>
      <div class="row">
        ${blocks.map(
          (block) => html`
            <span key=${block.id} class="remix-block ${block.rules ? "" : "label"}">
              <button type="button" class="quiet" title="Show its line" onClick=${() => showLine(block.place)}>
                ${block.name} <small>${block.rules ? `${block.rules} ${block.rules > 1 ? "rules" : "rule"}` : "label"}</small>
              </button>
              <button type="button" class="quiet icon" aria-label="Drop ${block.name}" onClick=${(/** @type {Event} */ event) => drop(event, block)}>×</button>
            </span>
          `,
        )}
        <button type="button" class="quiet remix-add" aria-label="${verb}: ${label}" onClick=${onOpen}>${verb === "Add" ? "+ Add" : "Swap"}</button>
      </div>
    </div>
  `;
}

/** @param {{ slots: Slot[], onClose: () => void }} props */
function Palette({ slots, onClose }) {
  const { value: offers, error } = useAnswer(() => /** @type {Promise<Offer[]>} */ (fixed("palette")), []);
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/[\s-]+/);
  const fits = (/** @type {Offer} */ { name, says, also }) =>
    [`${name} ${says}`, ...also].some((text) => {
      const letters = `${text} ${text.replace(/[ -]/g, "")}`.toLowerCase();
      return words.every((word) => letters.includes(word));
    });
  const groups = slots
    .map((slot) => ({
      slot,
      found: (offers ?? []).filter(
        (each) => each.slot === slot.id && fits(each) && !slot.blocks.some(({ id }) => id === each.id),
      ),
    }))
    .filter(({ found }) => found.length);
  /** @param {Offer} offer */
  const take = (offer) => {
    onClose();
    change(offer.slot, { add: offer.id });
  };
  return html`
    <${Dialog} title=${slots.length > 1 ? "The palette" : slots[0].label} onClose=${onClose} wide>
      <div class="remix-palette">
        <input type="search" aria-label="Search the blocks" placeholder="Search" value=${search} onInput=${(/** @type {Event} */ event) => setSearch(/** @type {HTMLInputElement} */ (event.currentTarget).value)} />
        <${Problem} error=${error} />
        ${!offers && !error && html`<${Waiting} />`}
        <p role="status" class="muted">${offers && !groups.length && "No other block has those words."}</p>
        ${groups.map(({ slot, found }) => html`<${Group} key=${slot.id} slot=${slot} offers=${found} named=${slots.length > 1} onTake=${take} />`)}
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
              <button key=${offer.id} type="button"  onClick=${() => onTake(offer)}>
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
