// One table of a report. Its chart stands in it, each bar beside the figures that it shows.
/** @import { Axis, Bar, Link, Row, Section } from "./types.js" */
import { html, useId, useState } from "../vendor/vendor.js";
import { placeInWords } from "../core/ui.js";

const FIRST_ROWS = 12;

/** @typedef {(link: Link) => void} Follow */

/**
 * The roles are spelt out, since a table loses its own when a narrow screen stacks its cells.
 * @param {{ section: Section, follow: Follow }} props
 */
export function SectionView({ section, follow }) {
  const { key, title, note, columns, rows, axis } = section;
  const [whole, setWhole] = useState(false);
  const heading = useId();
  const long = rows.length > 1.5 * FIRST_ROWS;
  const shown = long && !whole ? rows.slice(0, FIRST_ROWS) : rows;
  const used = columns.map((_, at) => at).filter((at) => at > 0 && shown.some((row) => row.cells[at].text));
  return html`
    <section class="box lab-section lab-${key}">
      <h3 id=${heading}>${title}</h3>
      ${note && html`<p class="muted small">${note}</p>`}
      <table role="table" aria-labelledby=${heading}>
        <thead role="rowgroup">
          <tr role="row">
            <th role="columnheader" scope="col">${columns[0].title}</th>
            ${used.map(
              (at) => html`
                ${at === axis?.column && html`<td class="lab-chart" aria-hidden="true"><${Scale} axis=${axis} /></td>`}
                <th role="columnheader" scope="col" class=${columns[at].numeric ? "number" : ""}>${columns[at].title}</th>
              `,
            )}
          </tr>
        </thead>
        <tbody role="rowgroup">
          ${shown.map((row) => html`<${RowView} row=${row} section=${section} used=${used} follow=${follow} />`)}
        </tbody>
      </table>
      ${
        long &&
        html`<button class="link small" aria-expanded=${whole} onClick=${() => setWhole(!whole)}>
        ${whole ? "Show fewer" : `Show all ${rows.length} rows`}
      </button>`
      }
      ${axis && html`<p class="muted small lab-key">Bars: ${axis.measured}. Lines show 95% intervals.</p>`}
    </section>
  `;
}

/** @param {{ row: Row, section: Section, used: number[], follow: Follow }} props */
function RowView({ row: { cells, link, bar }, section: { columns, axis }, used, follow }) {
  const name = cells[0].text || link?.label;
  return html`
    <tr role="row">
      <th role="rowheader" scope="row">
        ${link ? html`<button class="link" title=${placeInWords(link.place)} onClick=${() => follow(link)}>${name}</button>` : name}
      </th>
      ${used.map((at) => {
        const { text, interval } = cells[at];
        const style = `${columns[at].numeric ? "number" : "words"} ${at === axis?.column ? "plotted" : ""}`;
        return html`
          ${at === axis?.column && html`<td class="lab-chart" aria-hidden="true"><${BarView} axis=${axis} bar=${bar} /></td>`}
          <td role="cell" class=${text ? style : "empty"}>
            <span class="lab-label" aria-hidden="true">${columns[at].title} </span>
            <span class="lab-value">${text}</span>${interval && html` <small>(${interval})</small>`}
          </td>
        `;
      })}
    </tr>
  `;
}

/**
 * @param {Axis} axis
 * @param {number} value
 */
function along({ ticks }, value) {
  const [low, high] = [ticks[0].at, ticks[ticks.length - 1].at];
  return (100 * (value - low)) / (high - low);
}

/** @param {{ axis: Axis }} props */
function Scale({ axis }) {
  const zero = axis.ticks.findIndex((tick) => tick.at === 0);
  const ticks = axis.ticks.filter((_, at) => axis.ticks.length <= 6 || (at - zero) % 2 === 0);
  return html`<svg class="lab-scale">${ticks.map(({ at, label }) => html`<text x="${along(axis, at)}%" y="75%">${label}</text>`)}</svg>`;
}

/** @param {{ axis: Axis, bar: Bar | null }} props */
function BarView({ axis, bar }) {
  /** @type {(style: string, value: number, reach?: number) => unknown} */
  const upright = (style, value, reach = 50) => {
    const x = `${along(axis, value)}%`;
    return html`<line class=${style} x1=${x} x2=${x} y1="${50 - reach}%" y2="${50 + reach}%" />`;
  };
  const [left, right] = [Math.min, Math.max].map((end) => along(axis, end(0, bar?.value ?? 0)));
  const [low, high] = bar?.interval?.map((end) => `${along(axis, end)}%`) ?? [];
  return html`
    <svg class="lab-bar">
      ${axis.ticks.map((tick) => upright("grid", tick.at))}
      ${bar && html`<rect class=${bar.value < 0 ? "down" : "up"} x="${left}%" width="${right - left}%" y="22%" height="56%" rx="2" />`}
      ${axis.mark !== null && upright("mark", axis.mark)}
      ${bar?.interval && html`<line x1=${low} x2=${high} y1="50%" y2="50%" />${bar.interval.map((end) => upright("", end, 14))}`}
    </svg>
  `;
}
