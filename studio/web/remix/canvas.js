// The blocks in their slots, as on boardgameBuilder's canvas.
/** @import { Controls, Offer, Placed, Slot } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { showLine } from "../core/route.js";
import { counted } from "../core/ui.js";
import { wish, wishes } from "./changes.js";
import { Palette } from "./palette.js";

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
  /** @param {Offer} offer */
  const take = (offer) => {
    setOpen(null);
    change(offer.slot, { add: offer.id });
  };
  return html`
    <div class="remix-canvas">
      ${slots.map((slot) => html`<${OneSlot} key=${slot.id} slot=${slot} onOpen=${() => setOpen(slot.id)} />`)}
    </div>
    <p class="remix-whole"><button type="button" onClick=${() => setOpen("")}>Search the whole palette</button></p>
    ${open !== null && html`<${Palette} slots=${slots.filter((slot) => !open || slot.id === open)} onTake=${take} onClose=${() => setOpen(null)} />`}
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
                ${block.name} <small>${block.rules ? counted(block.rules, "rule") : "label"}</small>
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
