// The Cards tab: the faces of the game's cards, and a grid that edits them.
/** @import { Cell, Face, Faces, Mistake, Refused } from "./types.js" */
import { html, useEffect, useMemo, useRef, useState } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { call } from "../core/python.js";
import { isCardList, wantedPlace } from "../core/route.js";
import { Dialog, download, Mistakes, Problem, useAnswer, Waiting } from "../core/ui.js";
import { project, workId } from "../core/work.js";
import { addCard, adoptList, commit, draft, offered, refused, search, showCell, view } from "./actions.js";
import { CardDialog } from "./card-dialog.js";
import { Gallery, totals } from "./gallery.js";
import { cursor, idle, jobs, read, sheets, unreadable, work } from "./sheets.js";
import { Workspace } from "./workspace.js";

export const Panel = () => html`<${Cards} key=${workId.value} />`;

function Cards() {
  useEffect(() => void work(), [project.value]);
  useWantedPlace();
  const { faces, isStale, mistakes, idleTexts, error, isKnown } = useFaces();
  const [shown, setShown] = useState("");
  const all = sheets.value;
  if (unreadable.value) return html`<div class="page"><${Problem} error=${unreadable.value} /></div>`;
  if (!all || !isKnown) return html`<${Waiting} />`;

  const sheet = all.find(({ id }) => id === cursor.value?.sheet) ?? all.at(0);
  const showsGrid = sheet && (view.value === "grid" || (isStale && !faces.size));
  const [card] = all.flatMap((each) =>
    each.rows.filter(({ key }) => shown && key === shown).map((row) => ({ sheet: each, row })),
  );
  const errors = mistakes.map(({ diagnostic }) => diagnostic).filter(({ severity }) => severity === "error");

  /** @param {"faces" | "grid"} name @param {string} label */
  const choice = (name, label) =>
    html`<button aria-pressed=${(name === "grid") === Boolean(showsGrid)} disabled=${!sheet || (name === "faces" && isStale && !faces.size)} onClick=${() => (view.value = name)}>${label}</button>`;

  return html`
    <div class="page cards ${showsGrid ? "with-grid" : ""}">
      <div class="row cards-bar">
        <h2>${isStale || !faces.size ? "Cards" : totals([...faces.values()])}</h2>
        <div class="switch" role="group" aria-label="Show">${choice("faces", "Faces")}${choice("grid", "Grid")}</div>
        <input type="search" aria-label="Search the cards" placeholder="Search" value=${search.value} onInput=${onSearch} />
        <button disabled=${isStale || !faces.size} onClick=${downloadList}>Download CSV</button>
        <button class="primary" disabled=${!sheet} onClick=${() => sheet && addCard(sheet)}>Add a card</button>
      </div>
      <${Problem} error=${error} />
      ${refused.value.slice(-1).map((change) => html`<${NotMade} change=${change} />`)}
      ${
        showsGrid
          ? html`<${Workspace} sheets=${all} ...${{ sheet, faces, isStale, mistakes }} onCard=${setShown} />`
          : faces.size
            ? null
            : !isStale && html`<p class="waiting">This game has no cards yet.</p>`
      }
      ${
        errors.length > 0 &&
        html`<div class="box error cards-errors">
        <p>The game cannot be played until ${errors.length > 1 ? `these ${errors.length} mistakes are` : "this is"} mended.</p>
        <${Mistakes} diagnostics=${errors} />
      </div>`
      }
      ${!showsGrid && faces.size > 0 && html`<${Gallery} faces=${faces} sheets=${all} idle=${idleTexts} onCard=${setShown} />`}
      ${card && faces.has(shown) && html`<${CardDialog} ...${card} face=${faces.get(shown)} mistakes=${mistakes} onClose=${() => setShown("")} />`}
      <${WorkbookOffer} />
    </div>
  `;
}

/** The faces are asked for between changes, and the last good ones stay while the game has mistakes. */
function useFaces() {
  const settled = useRef(read.value?.project);
  if (!jobs.value.length || !settled.current) settled.current = read.value?.project;
  const text = settled.current;
  const { value, error } = useAnswer(
    async () => (text ? /** @type {Faces} */ (await call("cards.faces", { project: text })) : null),
    [text],
  );
  const good = useRef(/** @type {Faces["faces"]} */ (null));
  good.current = value?.faces ?? good.current;
  /** @type {Map<string, Face>} */
  const faces = useMemo(() => new Map(good.current?.map(({ key, face }) => [key, face])), [good.current]);
  /** @type {Mistake[]} */
  const mistakes = value?.mistakes ?? [];
  const idleTexts = value?.idle ?? [];
  return { faces, isStale: !value?.faces, mistakes, idleTexts, error, isKnown: Boolean(value || error) };
}

function useWantedPlace() {
  const place = wantedPlace.value;
  useEffect(() => {
    if (!place || !isCardList(place.file)) return;
    wantedPlace.value = null;
    const { file, line, column, cell } = place;
    /** @type {Promise<Cell | null>} */
    const found = call("cards.find", { project: project.peek(), file, line, column, cell });
    found.then((at) => (at ? showCell(at) : (view.value = "grid")), refuse);
  }, [place]);
}

/** @param {unknown} error */
const refuse = (error) => (refused.value = [...refused.peek(), { error: asRefusal(error) }]);

/** @param {{ currentTarget: HTMLInputElement }} event */
function onSearch({ currentTarget }) {
  search.value = currentTarget.value;
  const at = cursor.peek();
  cursor.value = at && { sheet: at.sheet, row: null, column: null };
}

async function downloadList() {
  commit();
  await idle();
  /** @type {Promise<{ name: string, text: string }>} */
  const list = call("cards.as_csv", { project: project.peek() });
  list.then(({ name, text }) => download(name, text, "text/csv"), refuse);
}

/** @param {{ change: Refused }} props */
function NotMade({ change }) {
  const { error, cell, text } = change;
  const dismiss = () => (refused.value = refused.peek().filter((each) => each !== change));
  /** @param {Cell} at */
  function retype(at) {
    showCell(at);
    draft.value = { text: text ?? "", replaces: false };
    dismiss();
  }
  return html`
    <${Problem} error=${error}>
      <div class="row">
        ${cell && text && html`<button onClick=${() => retype(cell)}>Back to what I typed</button>`}
        <button onClick=${dismiss}>Dismiss</button>
      </div>
    <//>
  `;
}

function WorkbookOffer() {
  const sheet = offered.value;
  if (!sheet) return null;
  return html`
    <${Dialog} title="Carry on with a CSV?" onClose=${() => (offered.value = null)}>
      <p>
        The studio does not change workbooks. It can copy the cells of ${sheet.title} to a CSV file, which the game then
        reads. Your workbook stays as it is, but later changes to it will not reach the game.
      </p>
      <div class="row end"><button class="primary" onClick=${() => adoptList(sheet)}>Carry on with a CSV</button></div>
    <//>
  `;
}
