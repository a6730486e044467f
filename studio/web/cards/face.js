// A card's face and its back. `--card-width` sizes them, and face.css shows as much as can be read at that size.
import { html } from "../vendor/vendor.js";
import { Die } from "./die.js";
import { pictures } from "./pictures.js";
import { ClosePips, Court, Emblem, isCourt, Jester, Landscape, Pips, Rosette } from "./shapes.js";

/** @import { CardNumber, Face } from "./types.js" */

/** `numbers` are the card's numbers as they stand in play; those left out are as printed.
 * @param {{face: Face, numbers?: readonly CardNumber[]}} props */
export function CardFace({ face, numbers = [] }) {
  if (face.design === "die") return html`<${Die} face=${face.index} />`;
  const now = inPlay(face, numbers);
  const Design = { standard: Standard, joker: Standard, numbered: Numbered, own: Own }[face.design];
  return html`<span
    class="card-face"
    role="img"
    aria-label=${describe(face, numbers)}
    data-design=${face.design}
    data-colour=${face.colour}
  >
    <${Design} face=${now} />
  </span>`;
}

export function CardBack() {
  return html`<span class="card-back" role="img" aria-label="A face-down card"><span aria-hidden="true"><${Rosette} /></span></span>`;
}

/** All that a face says, for a screen reader. @param {Face} printed @param {readonly CardNumber[]} numbers */
export function describe(printed, numbers = []) {
  const face = inPlay(printed, numbers);
  const figures = [...(face.corner ? [face.corner] : []), ...face.numbers].map((each) => {
    const change = each.change ? ` (${each.change > 0 ? "up" : "down"} ${Math.abs(each.change)})` : "";
    return `${label(each)} ${each.words}${change}`;
  });
  const tags = face.tags.filter((tag) => !face.name.split(" ").includes(tag));
  const said = [face.text, ...face.powers.map((power) => `${power.title}: ${power.text}`)].filter(Boolean);
  return [[face.name, ...figures, ...tags].join(", "), said.join(" ")].filter(Boolean).join(". ");
}

/** @param {Face} face @param {readonly CardNumber[]} numbers @returns {Face} */
function inPlay(face, numbers) {
  /** @param {CardNumber} printed */
  const now = (printed) => ({ ...printed, ...numbers.find((each) => each.name === printed.name) });
  const printed = [face.corner, ...face.numbers].map((each) => each?.name);
  const gained = numbers.filter((each) => each.change && !printed.includes(each.name));
  return { ...face, corner: face.corner && now(face.corner), numbers: [...face.numbers.map(now), ...gained] };
}

/** @param {CardNumber} number */
const label = (number) => number.name.replaceAll("-", " ");

/** How much room a text needs, from 0 up: one step for each of `steps` that it passes. Ideographs are twice as wide.
 * @param {string} text @param {number[]} steps */
function bulk(text, steps) {
  const width = text.length + (text.match(/[\u2e80-\ud7af]/g)?.length ?? 0) + 12 * (text.split("\n").length - 1);
  return steps.filter((step) => width > step).length;
}

/** The designer's picture, which takes the place of a drawing. @param {Face} face */
function photo({ picture }) {
  const address = picture && pictures.value.get(picture)?.address;
  return address ? html`<img class="face-photo" src=${address} alt="" draggable=${false} />` : null;
}

/** @param {{face: Face}} props */
function Indexes({ face }) {
  return ["face-index", "face-index face-turned"].map(
    (place) => html`<span class=${place} data-bulk=${bulk(face.index, [1, 2])}>
      ${face.index ? html`<b>${face.index}</b>` : html`<i>JOKER</i>`}
      ${face.index && html`<${Emblem} symbol=${face.symbol} />`}
    </span>`,
  );
}

/** @param {{face: Face}} props */
function Standard({ face }) {
  const { index, symbol } = face;
  const hasText = Boolean(face.text || face.powers.length);
  const captions = [...new Set([...face.powers.map((power) => power.title), ...(hasText ? [] : face.tags)])];
  const small = html`<${Emblem} symbol=${symbol} />`;
  const figure = isCourt(index) && html`<${Court} index=${index} symbol=${symbol} alone />`;
  const bust = face.design === "joker" ? html`<${Jester} />` : figure || small;
  const whole = figure
    ? html`<${Court} index=${index} symbol=${symbol} alone=${false} />`
    : html`<${Pips} index=${index} symbol=${symbol} />`;
  return html`<span class="face-paper" aria-hidden="true" data-says=${hasText ? "text" : captions.length ? "caption" : "nothing"}>
    <${Indexes} face=${face} />
    <span class="face-whole">${photo(face) ?? (face.design === "joker" ? bust : whole)}</span>
    <span class="face-bust">${photo(face) ?? [bust, hasText && bust === small && html`<${ClosePips} index=${index} symbol=${symbol} />`]}</span>
    ${captions.length > 0 && html`<span class="face-caption">${captions.map((each) => html`<b>${each}</b>`)}</span>`}
    ${hasText && html`<${Words} face=${face} />`}
    <${Numbers} numbers=${face.numbers} />
  </span>`;
}

/** @param {{face: Face}} props */
function Numbered({ face }) {
  const captions = [...face.tags, ...face.powers.map((power) => power.title)];
  return html`<span class="face-paper" aria-hidden="true">
    <span class="face-field"></span>
    <${Indexes} face=${face} />
    <span class="face-medal" data-bulk=${bulk(face.index, [1, 2])}>${photo(face) ?? html`<b>${face.index}</b>`}</span>
    <span class="face-caption">${captions.map((each) => html`<b dir="auto">${each}</b>`)}</span>
  </span>`;
}

/** The spine has room for one word, so "mana cost" is "mana". @param {CardNumber} number */
const shortName = ({ name }) => name.split("-")[0];

/** The name stands on the spine too, which is all that shows of a card in a full hand. @param {{face: Face}} props */
function Own({ face }) {
  const { corner, name } = face;
  const longestWord = Math.max(...name.split(/[\s\-\u2e80-\ud7af]/).map((word) => word.length));
  const nameBulk = Math.max(bulk(name, [11, 30]), [8, 13].filter((step) => longestWord > step).length);
  return html`<span class="face-paper" aria-hidden="true">
    <span class="face-spine">
      ${corner ? html`<${Figure} number=${{ ...corner, name: shortName(corner) }} />` : html`<${Emblem} symbol=${face.symbol} />`}
      <span class="face-spine-name"><bdi>${name}</bdi></span>
      ${corner && html`<${Emblem} symbol=${face.symbol} />`}
    </span>
    <span class="face-body">
      <span class="face-name" dir="auto" data-bulk=${nameBulk}>${name}</span>
      <span class="face-art">${photo(face) ?? html`<${Landscape} name=${name} symbol=${face.symbol} />`}</span>
      ${face.tags.length > 0 && html`<span class="face-tags" dir="auto">${face.tags.join(" · ")}</span>`}
      <${Words} face=${face} />
      <${Numbers} numbers=${face.numbers} />
    </span>
  </span>`;
}

/** @param {{face: Face}} props */
function Words({ face }) {
  const all = [face.text, face.flavour, ...face.powers.map((power) => `${power.title} ${power.text}`)].filter(Boolean);
  if (all.length === 0) return null;
  return html`<span class="face-words" data-bulk=${bulk(all.join("\n"), [60, 100, 160, 240])}>
    ${face.text && html`<span dir="auto">${face.text}</span>`}
    ${face.powers.map((power) => html`<span dir="auto"><b>${power.title}:</b> ${power.text}</span>`)}
    ${face.flavour && html`<i dir="auto">${face.flavour}</i>`}
  </span>`;
}

/** @param {{numbers: CardNumber[]}} props */
function Numbers({ numbers }) {
  if (numbers.length === 0) return null;
  return html`<span class="face-numbers" data-many=${numbers.length > 3 ? "lots" : numbers.length > 2 ? "some" : "few"}>
    ${numbers.map((number) => html`<${Figure} number=${number} />`)}
  </span>`;
}

/** A changed number has an arrow as well as a colour. A price is better when it is lower.
 * @param {{number: CardNumber}} props */
function Figure({ number }) {
  const { change, words } = number;
  return html`<span
    class="face-figure"
    data-bulk=${bulk(words, [1, 2, 4])}
    data-moved=${change ? (change > 0 ? "up" : "down") : undefined}
    data-for=${change ? (change > 0 !== Boolean(number.is_price) ? "better" : "worse") : undefined}
  >
    <b>${words}</b><small dir="auto">${label(number)}</small>
  </span>`;
}
