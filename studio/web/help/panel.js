// The manual, in the shell's drawer. Each page stays where it was left, also while the drawer is shut.
/** @import { Menu, Page } from "./types.js" */
import { effect, html, signal, untracked, useLayoutEffect, useMemo, useRef } from "../vendor/vendor.js";
import { fixed } from "../core/python.js";
import { help, route, showHelp } from "../core/route.js";
import { Problem, useAnswer, valueOf } from "../core/ui.js";
import { HelpLink, TOP, drawn } from "./nodes.js";

/**
 * `top` is how far it is scrolled; null until it has been shown.
 * @typedef {{ page: string, anchor: string, top: number | null }} Visit
 */

const MOST_VISITS = 100;
const visits = signal(/** @type {Visit[]} */ ([]));

/** Its heading in the studio's page. */
function aboutThisTab() {
  const { kind, tab } = route.peek();
  return kind === "start" ? "" : tab === "export" ? "take-it-away" : tab;
}

effect(() => {
  const asked = help.value;
  if (!asked) return;
  untracked(() => {
    const past = visits.value;
    const page = asked.page || (past.at(-1)?.page ?? (aboutThisTab() ? "studio" : "designers"));
    const anchor = asked.page || past.length ? asked.anchor : aboutThisTab();
    if (!anchor && page === past.at(-1)?.page) return;
    const top = anchor ? null : (past.findLast((each) => each.page === page)?.top ?? null);
    visits.value = [...past.slice(1 - MOST_VISITS), { page, anchor, top }];
  });
});

/**
 * @param {HTMLElement} scroller
 * @param {Visit} visit
 */
function arrive(scroller, visit) {
  scroller.querySelector(".sought")?.classList.remove("sought");
  const target = [...scroller.querySelectorAll("[data-anchor]")].find(
    (each) => each.getAttribute("data-anchor") === visit.anchor,
  );
  scroller.scrollTop = visit.top ?? 0;
  if (visit.top === null && target instanceof HTMLElement) {
    const [row, folded] = [target.closest("tr"), target.closest("details")];
    if (folded) folded.open = true;
    row?.classList.add("sought");
    (row ?? target).scrollIntoView({ block: row ? "center" : "start" });
    target.focus({ preventScroll: true });
  }
  visit.top = scroller.scrollTop;
}

/** @param {{ visit: Visit }} props */
function Reading({ visit }) {
  const { page: name } = visit;
  const { value: page, error } = useAnswer(() => /** @type {Promise<Page>} */ (fixed(`help/${name}`)), [name]);
  const scroller = useRef(/** @type {HTMLDivElement | null} */ (null));
  const body = useMemo(() => page && drawn(page.body), [page]);
  useLayoutEffect(() => void (page && scroller.current && arrive(scroller.current, visit)), [page, visit]);
  const note = () => page && scroller.current && (visit.top = scroller.current.scrollTop);
  return html`
    <div class="help-page" ref=${scroller} onScroll=${note}>
      <${Problem} error=${error} />
      ${
        page &&
        html`
        <h2 data-anchor=${TOP} tabindex="-1">${page.title}</h2>
        ${
          page.contents.length > 1 &&
          html`
          <details class="contents">
            <summary>On this page</summary>
            <ul>
              ${page.contents.map(
                ({ title, anchor, level }) =>
                  html`<li class="level-${level}"><${HelpLink} page=${name} anchor=${anchor}>${title}<//></li>`,
              )}
            </ul>
          </details>
        `
        }
        ${body}
      `
      }
    </div>
  `;
}

export function Panel() {
  const menu = useAnswer(() => /** @type {Promise<Menu>} */ (fixed("help")), []).value ?? [];
  const visit = visits.value.at(-1);
  if (!visit) return null;
  const back = () => visits.value.length > 1 && (visits.value = visits.value.slice(0, -1));
  /** @param {Event} event */
  const choose = (event) => showHelp(valueOf(event));
  return html`
    <div class="help">
      <div class="help-bar">
        <button class="quiet icon" aria-label="Back" aria-disabled=${visits.value.length < 2} onClick=${back}>←</button>
        <select aria-label="Page of the manual" onChange=${choose}>
          ${menu.map(
            ({ heading, pages }) => html`
              <optgroup label=${heading}>
                ${pages.map(({ name, title }) => html`<option value=${name} selected=${name === visit.page}>${title}</option>`)}
              </optgroup>
            `,
          )}
        </select>
      </div>
      <${Reading} key=${visit.page} visit=${visit} />
    </div>
  `;
}
