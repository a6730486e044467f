// Pieces that every tab uses.
/** @import { ComponentChildren } from "preact" */
/** @import { Diagnostic, Place } from "./types.js" */
/** @import { Refusal } from "./errors.js" */
import { html, useEffect, useId, useLayoutEffect, useRef, useState } from "../vendor/vendor.js";
import { asRefusal } from "./errors.js";
import { pythonState } from "./home.js";
import { Message, capital, messageOf } from "./message.js";
import { showLine } from "./route.js";

export { FileButton, Tick, matcher, valueOf } from "./controls.js";
export { download, fromBase64 } from "./download.js";
export { Message, capital, counted, messageOf, written } from "./message.js";
export { announce, attempt, hush, notify } from "./notices.js";

/**
 * The latest answer to a question, which is asked again when `inputs` change. The last good `value` stays meanwhile, and
 * after an `error`. A late answer to an older question is dropped.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {unknown[]} inputs
 * @returns {{ value: T | null, error: Refusal | null, waiting: boolean }}
 */
export function useAnswer(ask, inputs) {
  const [answer, setAnswer] = useState(
    /** @type {{ value: T | null, error: Refusal | null, to: unknown[] | null }} */ ({
      value: null,
      error: null,
      to: null,
    }),
  );
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ value, error: null, to: inputs }),
      (error) => wanted && setAnswer(({ value }) => ({ value, error: asRefusal(error), to: inputs })),
    );
    return () => void (wanted = false);
  }, inputs);
  const waiting = !answer.to?.every((each, at) => Object.is(each, inputs[at]));
  return { value: answer.value, error: answer.error, waiting };
}

/**
 * A modal dialog, open for as long as it is mounted. Without `onClose` it has to be answered.
 * @param {{ title: string, onClose?: () => void, wide?: boolean, children?: ComponentChildren }} props
 */
export function Dialog({ title, onClose, wide = false, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  /** @param {Event} event */
  const cancel = (event) => {
    if (event.target !== dialog.current) return; // a file input's own
    event.preventDefault();
    onClose?.();
  };
  // A second Escape closes a dialog whatever its page says.
  const closed = () => dialog.current?.isConnected && !dialog.current.open && dialog.current.showModal();
  return html`
    <dialog ref=${dialog} class=${wide ? "wide" : ""} aria-labelledby=${heading} onCancel=${cancel} onClose=${closed}>
      <h2 id=${heading}>${title}</h2>
      ${children}
      ${onClose && html`<button class="quiet icon close" aria-label="Close" onClick=${onClose}>×</button>`}
    </dialog>
  `;
}

/** Without its folders. @param {string} file */
export const shortName = (file) => file.replace(/^.*[/:]/, "");

/** @param {Place} place */
export const placeInWords = ({ file, line, cell }) => `${shortName(file)}, ${cell || `line ${line}`}`;

/**
 * Mistakes and warnings, each with a way to its line.
 * @param {{ diagnostics: Diagnostic[] }} props
 */
export function Mistakes({ diagnostics }) {
  if (!diagnostics.length) return null;
  return html`
    <ul class="mistakes">
      ${diagnostics.map(
        (found) => html`
          <li class=${found.severity}>
            <span><${Message} text=${messageOf(found)} /></span>
            <button class="link" onClick=${() => showLine(found.place)}>${placeInWords(found.place)}</button>
          </li>
        `,
      )}
    </ul>
  `;
}

/**
 * Why something could not be done.
 * @param {{ error: Refusal | null, children?: ComponentChildren }} props
 */
export function Problem({ error, children }) {
  if (!error) return null;
  const errors = error.diagnostics.filter((each) => each.severity === "error");
  return html`
    <div class="box error" role="alert">
      <p><${Message} text=${capital(error.message)} /></p>
      <${Mistakes} diagnostics=${(errors.length ? errors : error.diagnostics).slice(0, 5)} />
      ${children}
    </div>
  `;
}

/**
 * Stands in for what Python has yet to give.
 * @param {{ children?: ComponentChildren }} props
 */
export function Waiting({ children = "One moment…" }) {
  const state = pythonState.value;
  if (state.status !== "loading") return html`<p class="waiting" role="status">${children}</p>`;
  return html`
    <div class="waiting" role="status">
      <p>Getting Cardwright ready. The first visit takes the longest.</p>
      <progress aria-label="Loading" ...${state.progress === null ? {} : { value: state.progress }} />
    </div>
  `;
}
