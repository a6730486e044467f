// Controls that several tabs use, and the reading of what is typed in them.
/** @import { ComponentChildren } from "preact" */
import { html, useRef } from "../vendor/vendor.js";

/** Of the field or the list that an event is of. @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/**
 * Whether some words hold every word of a search, whatever their capitals and accents.
 * @param {string} asked
 */
export function matcher(asked) {
  /** @param {string} text */
  const plain = (text) =>
    text
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase();
  const wanted = plain(asked).split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => !wanted.length || wanted.every((word) => plain(text).includes(word));
}

/** @param {{ on: boolean, set: (on: boolean) => void, disabled?: boolean, children?: ComponentChildren }} props */
export function Tick({ on, set, disabled = false, children }) {
  return html`
    <label class="tick">
      <input type="checkbox" checked=${on} disabled=${disabled} onChange=${() => set(!on)} /><span>${children}</span>
    </label>
  `;
}

/**
 * A button that asks for files.
 * @param {{ onFiles: (files: File[]) => unknown, accept?: string, primary?: boolean, children?: ComponentChildren }} props
 */
export function FileButton({ onFiles, accept, primary = false, children }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const chosen = ({ currentTarget }) => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  };
  return html`
    <button class=${primary ? "primary" : ""} onClick=${() => input.current?.click()}>${children}</button>
    <input ref=${input} type="file" accept=${accept} multiple hidden onChange=${chosen} />
  `;
}
