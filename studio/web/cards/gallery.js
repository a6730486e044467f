// Every face, with its number of copies.
/** @import { Face, Sheet } from "./types.js" */
import { html, signal, useState } from "../vendor/vendor.js";
import { capital, counted, matcher, valueOf, written } from "../core/ui.js";
import { isLeftOut, putBack, search } from "./actions.js";
import { CardFace, describe } from "./face.js";

const AT_ONCE = 60; // faces; drawing a thousand would hold up the page
const MOST_TAGS = 12;
const order = signal("");
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {Face} face */
const numbersOf = (face) => [...(face.corner ? [face.corner] : []), ...face.numbers];

/** The ways to sort these faces, each by a text. Cards without one come last. @param {Face[]} faces */
function orders(faces) {
  /** @type {Map<string, (face: Face) => string>} */
  const found = new Map([["Name", (face) => face.name]]);
  found.set("Copies", (face) => String(face.copies));
  found.set(faces.some(({ design }) => design === "standard") ? "Suit" : "Colour", (face) => face.symbol);
  for (const name of new Set(faces.flatMap(numbersOf).map((number) => number.name))) {
    found.set(
      capital(name.replaceAll("-", " ")),
      (face) => numbersOf(face).find((each) => each.name === name)?.words ?? "",
    );
  }
  return found;
}

/** @param {string} one @param {string} other */
const compare = (one, other) =>
  Number(!one) - Number(!other) || Number(one) - Number(other) || collator.compare(one, other);

/** @param {Face[]} faces */
export function totals(faces) {
  const copies = faces.reduce((sum, face) => sum + face.copies, 0);
  const cards = counted(copies, "card");
  return copies === faces.length ? cards : `${cards}, ${written(faces.length)} different`;
}

/** @param {{ faces: Map<string, Face>, sheets: Sheet[], idle: string[], onCard: (key: string) => void }} props */
export function Gallery({ faces, sheets, idle, onCard }) {
  const [most, setMost] = useState(AT_ONCE);
  const [matches, ways] = [matcher(search.value), orders([...faces.values()])];
  const found = [...faces].filter(([, face]) => matches(`${face.word} ${describe(face)} ${face.flavour}`));
  const by = ways.get(order.value);
  if (by) found.sort(([, one], [, other]) => compare(by(one), by(other)));
  /** @type {Map<string, number>} */
  const tags = new Map();
  for (const [, face] of found) for (const tag of face.tags) tags.set(tag, (tags.get(tag) ?? 0) + face.copies);
  return html`
    ${
      idle.length > 0 &&
      html`<p class="box warning cards-idle">
      <strong>The text of ${counted(idle.length, "card")} does nothing yet.</strong> No rule carries it out, in play or in
      a playtest. Choose a marked card to give it an ability.
    </p>`
    }
    <div class="row cards-totals">
      <span role="status">${search.value.trim() && (found.length ? `Found ${totals(found.map(([, face]) => face))}` : "No card fits that search.")}</span>
      ${[...tags]
        .sort((one, other) => other[1] - one[1])
        .slice(0, MOST_TAGS)
        .map(([tag, copies]) => html`<span class="chip"><bdi>${capital(tag)}</bdi> <b>${copies}</b></span>`)}
      <label>
        Sort by
        <select onChange=${(/** @type {Event} */ event) => (order.value = valueOf(event))}>
          <option value="">Their order</option>
          ${[...ways.keys()].map((way) => html`<option selected=${way === order.value}>${way}</option>`)}
        </select>
      </label>
    </div>
    <ul class="cards-faces" aria-label="Faces">
      ${found.slice(0, most).map(
        ([key, face]) => html`
          <li key=${key}>
            <button onClick=${() => onCard(key)}>
              <${CardFace} face=${face} />
              ${face.copies > 1 && html`<span class="cards-copies">${face.copies} copies</span>`}
              ${idle.includes(key) && html`<span class="chip cards-mark">Its text does nothing yet</span>`}
            </button>
          </li>
        `,
      )}
    </ul>
    ${
      found.length > most &&
      html`<button class="cards-more" onClick=${() => setMost(most + 2 * AT_ONCE)}>Show more (${found.length - most} to go)</button>`
    }
    <${LeftOut} sheets=${sheets} />
  `;
}

/** @param {{ sheets: Sheet[] }} props */
function LeftOut({ sheets }) {
  const out = sheets.flatMap((sheet) =>
    sheet.rows.filter((row) => isLeftOut(sheet, row)).map((row) => ({ sheet, row })),
  );
  if (!out.length) return null;
  return html`
    <details class="box">
      <summary>Left out of the game: ${out.length}</summary>
      <p class="muted small">Choose one to put it back.</p>
      <div class="row">
        ${out.map(({ sheet, row }) => html`<button aria-label="Put back ${row.name}" onClick=${() => putBack(sheet, row)}>${row.name}</button>`)}
      </div>
    </details>
  `;
}
