// The plain controls of this tab.
import { html, useState } from "../vendor/vendor.js";
import { valueOf } from "../core/ui.js";

/**
 * A field that gives its text on Enter or when it is left, and is not disturbed while someone types in it.
 * @param {{ value: string, onCommit: (text: string) => void } & Record<string, unknown>} props
 */
export function Field({ value, onCommit, onKey, ...attributes }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  /** @param {Event} event */
  const commit = (event) => {
    // A field drops line breaks, which is no change of the designer's.
    if (valueOf(event) !== value.replace(/[\r\n]/g, "")) onCommit(valueOf(event));
    setTyped(null);
  };
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") setTyped(null);
    if (event.key === "Enter") commit(event);
    if (typeof onKey === "function" && event.key.match(/^Arrow(Up|Down)$/)) {
      event.preventDefault();
      if (typed !== null) commit(event);
      onKey(event.key === "ArrowUp" ? 1 : -1);
    }
  };
  return html`
    <input
      type="text"
      autocomplete="off"
      ...${attributes}
      value=${typed ?? value}
      onInput=${(/** @type {Event} */ event) => setTyped(valueOf(event))}
      onBlur=${commit}
      onKeyDown=${pressed}
    />
  `;
}

/**
 * @param {{ label: string, value: string, least: number, most?: number, onStep: (by: number) => void,
 *   onCommit: (text: string) => void }} props
 */
export function Stepper({ label, value, least, most = Infinity, onStep, onCommit }) {
  const number = Number(value);
  /** @type {(by: number, word: string, sign: string, stuck: boolean) => unknown} */
  const button = (by, word, sign, stuck) =>
    html`<button type="button" class="icon" tabindex="-1" aria-label="${label}: ${word}" aria-disabled=${stuck || undefined} onClick=${() => onStep(by)}>${sign}</button>`;
  return html`
    <span class="remix-stepper">
      ${button(-1, "less", "−", number <= least)}
      <${Field}
        role="spinbutton"
        inputmode="numeric"
        aria-label=${label}
        aria-valuenow=${Number.isFinite(number) ? number : undefined}
        class=${value.length > 3 ? "wide" : ""}
        value=${value}
        onCommit=${onCommit}
        onKey=${onStep}
      />
      ${button(1, "more", "+", number >= most)}
    </span>
  `;
}

/** @param {{ on: boolean, onFlip: () => void } & Record<string, unknown>} props */
export function Switch({ on, onFlip, ...attributes }) {
  return html`<button type="button" role="switch" class="remix-switch" aria-checked=${on} onClick=${onFlip} ...${attributes} />`;
}

/**
 * The ways back to an earlier value: that of the game beneath, and the one that was there at first.
 * @template T
 * @param {{ label: string, now: T, first: T, base: T | null, baseTitle: string | null, words: (value: T) => string,
 *   onReset: (value: T) => void }} props
 */
export function Resets({ label, now, first, base, baseTitle, words, onReset }) {
  /** @type {{ lead: string, value: T }[]} */
  const ways = [{ lead: base === null ? "At first:" : `In ${baseTitle}:`, value: base ?? first }];
  if (![now, base ?? first].map(words).includes(words(first))) ways.push({ lead: "At first:", value: first });
  /** @type {(event: Event, value: T) => void} */
  const reset = (event, value) => {
    // The button is about to go.
    /** @type {HTMLElement} */ (event.currentTarget)
      .closest(".remix-knob")
      ?.querySelector(/** @type {"input"} */ ("input, select, [role=switch]"))
      ?.focus();
    onReset(value);
  };
  return html`
    <p class="remix-resets">
      ${ways.map(
        ({ lead, value }) => html`
          <span>
            ${lead} ${words(value)}
            ${
              words(value) !== words(now) &&
              html`<button type="button" class="link" aria-label="Reset ${label} to ${words(value)}" onClick=${(/** @type {Event} */ event) => reset(event, value)}>Reset</button>`
            }
          </span>
        `,
      )}
    </p>
  `;
}
