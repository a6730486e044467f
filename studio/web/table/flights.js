// Cards that travel from pile to pile. They are copies that fly over the table, which already shows where all ends up.
/** @import { Journey, Showing, Stop } from "./types.js" */
import { CardBack, CardFace } from "../cards/face.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/vendor.js";
import { pace } from "./pace.js";

/** @typedef {{ x: number, y: number, width: number, card: Element | null }} Point */

const REST = 1.5; // flights for which a card lies still before it goes on, as the last of a trick does
const STAGGER = 0.12; // flights, between cards that go together
const MOST_STAGGERED = 6;
const USUAL_WIDTH = 48;

/** @type {WeakMap<Showing, (Point | null)[]>} */
const departures = new WeakMap();

/** In flights, from the start. @param {number} wave */
const leavesAt = (wave) => (wave - 1) * (1 + REST);

/** @param {Journey[]} journeys @param {number} flight */
export function lastsFor(journeys, flight) {
  const waves = Math.max(0, ...journeys.flatMap(({ stops }) => stops.map((stop) => stop.wave)));
  return waves && flight * (leavesAt(waves) + 1 + STAGGER * Math.min(journeys.length - 1, MOST_STAGGERED));
}

/** Note where the cards lie, before the table changes. @param {Showing} next */
export function takeOff(next) {
  if (!pace().flight) return;
  // Where a card lay in a hand that is about to be covered would tell of the cards beside it.
  const taken = next.stage === "covered" ? null : new Set();
  departures.set(
    next,
    next.journeys.map(({ word, stops }) => locate(stops[0], word, taken)),
  );
}

/**
 * The middle of a card in a pile; or else of the pile, of its owner, or of the table.
 * @param {Stop} stop
 * @param {string | null} word
 * @param {Set<Element> | null} taken the cards that stand for other journeys; null to look for no card
 * @returns {Point | null}
 */
function locate({ pile, seat }, word, taken) {
  const piles = [...document.querySelectorAll(`.table [data-pile="${CSS.escape(pile)}"]`)];
  const own = piles.flatMap((each) => [...each.querySelectorAll(`[data-word="${CSS.escape(word ?? "")}"]`)]);
  const card = taken && (own.findLast((each) => !taken.has(each)) ?? null);
  if (card) taken.add(card);
  const spot = card ?? piles[0] ?? document.querySelector(seat === null ? ".table-middle" : `[data-seat="${seat}"]`);
  if (!spot) return null;
  const { left, top, width, height } = spot.getBoundingClientRect();
  const sample = (card ?? piles[0]?.querySelector("[data-word], .table-empty"))?.getBoundingClientRect().width;
  const covers = card?.closest(".table-pile[data-shape=stack]") ? null : card; // a stack never seems to vanish
  return { x: left + width / 2, y: top + height / 2, width: sample || USUAL_WIDTH, card: covers };
}

/** @param {{ shown: Showing }} props */
export function Flights({ shown }) {
  const layer = useRef(/** @type {HTMLElement | null} */ (null));
  const [landed, setLanded] = useState(/** @type {Showing | null} */ (null));
  const from = landed === shown ? undefined : departures.get(shown);
  useLayoutEffect(() => {
    if (!from || !layer.current) return;
    const flying = fly(layer.current, shown.journeys, from);
    const timer = setTimeout(() => setLanded(shown), lastsFor(shown.journeys, pace().flight));
    return () => {
      clearTimeout(timer);
      departures.delete(shown);
      for (const each of flying) each.cancel();
    };
  }, [shown]);
  const cards = (from ? shown.journeys : []).map(
    ({ word }) => html`<div>${word ? html`<${CardFace} face=${shown.faces[word]} />` : html`<${CardBack} />`}</div>`,
  );
  return html`<div class="table-flights" aria-hidden="true" ref=${layer}>${cards}</div>`;
}

/** @param {HTMLElement} layer @param {Journey[]} journeys @param {(Point | null)[]} from */
function fly(layer, journeys, from) {
  const { flight } = pace();
  const origin = layer.getBoundingClientRect();
  const taken = new Set();
  return journeys.flatMap(({ word, stops }, at) => {
    const later = stops.slice(1).map((stop, index) => locate(stop, word, index === stops.length - 2 ? taken : null));
    const points = [from[at], ...later].filter((point) => point !== null);
    const element = /** @type {HTMLElement} */ (layer.children[at]);
    if (points.length < stops.length) return [];
    const width = Math.max(...points.map((point) => point.width));
    element.style.setProperty("--card-width", `${width}px`);
    const delay = STAGGER * Math.min(at, MOST_STAGGERED);
    const length = leavesAt(stops[stops.length - 1].wave) + 1 + delay;
    /** @param {Point} point @param {number} time */
    const frame = (point, time) => ({
      transform: `translate(${point.x - origin.left}px, ${point.y - origin.top}px) translate(-50%, -50%) scale(${point.width / width})`,
      visibility: "visible",
      offset: Math.min(1, time / length),
      easing: "ease-in-out",
    });
    const hops = stops.slice(1).flatMap(({ wave }, index) => {
      const leaves = leavesAt(wave) + delay;
      return [frame(points[index], leaves), frame(points[index + 1], leaves + 1)];
    });
    const duration = length * flight;
    const awaited = points[points.length - 1].card?.animate({ opacity: [0, 0] }, duration);
    return [element.animate([frame(points[0], 0), ...hops], duration), ...(awaited ? [awaited] : [])];
  });
}
