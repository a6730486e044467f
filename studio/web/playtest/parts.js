// Pieces that playtests and the search for better numbers have in common.
/** @import { ComponentChildren } from "preact" */
/** @import { Project } from "../core/types.js" */
import { html, useErrorBoundary, useLayoutEffect, useRef } from "../vendor/vendor.js";
import { showHelp } from "../core/route.js";
import { valueOf, written } from "../core/ui.js";

/**
 * Quick, Standard or Thorough.
 * @param {{ legend: string, sizes: Record<string, number>, games: number, counts?: boolean, set: (games: number) => void }} props
 */
export function Sizes({ legend, sizes, games, counts = false, set }) {
  return html`
    <fieldset class="lab-sizes">
      <legend>${legend}</legend>
      ${Object.entries(sizes).map(
        ([name, count]) => html`
          <label>
            <input type="radio" name="size" checked=${count === games} onChange=${() => set(count)} />
            <span>${name}</span> ${counts && html`<small>${written(count)}</small>`}
          </label>
        `,
      )}
    </fieldset>
  `;
}

/** @param {{ label: string, options: [string, string][], value: string, set: (value: string) => void }} props */
export function Choice({ label, options, value, set }) {
  return html`
    <label class="lab-field">
      ${label}
      <select value=${value} onChange=${(/** @type {Event} */ event) => set(valueOf(event))}>
        ${options.map(([key, words]) => html`<option value=${key}>${words}</option>`)}
      </select>
    </label>
  `;
}

/** @param {{ allowed: number[], players: number, set: (players: number) => void }} props */
export function Players({ allowed, players, set }) {
  if (allowed.length < 2) return null;
  const options = allowed.map((count) => [count, count]);
  return html`<${Choice} label="Players" options=${options} value=${players} set=${(/** @type {string} */ to) => set(Number(to))} />`;
}

/**
 * What cannot be read as a number is held as NaN, so that drawing again leaves it as it was typed.
 * @param {{ label: string, value: number, min: number, max: number, set: (value: number) => void }} props
 */
export function WholeNumber({ label, value, min, max, set }) {
  return html`<input
    type="number"
    required
    aria-label=${label}
    min=${min}
    max=${max}
    value=${Number.isNaN(value) ? undefined : value}
    onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => set(event.currentTarget.valueAsNumber)}
  />`;
}

/** Says whether a form is filled in rightly. If not, it shows where. @param {HTMLFormElement | null} form */
export function isFilledIn(form) {
  form?.querySelector("details:has(:invalid)")?.setAttribute("open", "");
  return Boolean(form?.reportValidity());
}

/**
 * The box that says how far a run has got.
 * @param {{ onGone?: () => void, children?: ComponentChildren }} props `onGone` is for when it leaves with the focus in it
 */
export function MeterBox({ onGone, children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = box.current;
    element?.scrollIntoView({ block: "nearest" });
    return () => void (element?.contains(document.activeElement) && onGone?.());
  }, []);
  return html`<div ref=${box} class="lab-meter">${children}</div>`;
}

/**
 * Stands where a report will.
 * @param {{ title: string, points: string[][], page: string, anchor: string, children?: ComponentChildren }} props the
 *   children are a link to that page and heading of the manual
 */
export function Welcome({ title, points, page, anchor, children }) {
  return html`
    <section class="lab-welcome">
      <h2>${title}</h2>
      <dl>
        ${points.map(([point, meaning]) => html`<div><dt>${point}</dt><dd class="muted">${meaning}</dd></div>`)}
      </dl>
      <button class="link" onClick=${() => showHelp(page, anchor)}>${children}</button>
    </section>
  `;
}

/** The guard around a report, which may have been kept by another release. @param {{ children?: ComponentChildren }} props */
export function IfReadable({ children }) {
  const [error] = useErrorBoundary((caught) => console.warn(caught));
  return error
    ? html`<p class="box info">The last report can no longer be shown. Run it again for a new one.</p>`
    : children;
}

/** @param {{ title: string, subtitle: string, time: number }} props */
export function ReportHeader({ title, subtitle, time }) {
  const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return html`<header><h2>${title}</h2><p class="muted small">${subtitle} · ${when}</p></header>`;
}

/** What the names of a report's files start with. @param {Project} project */
export const stemOf = ({ main }) => main.replace(/^.*\/|\.[^.]*$/g, "");
