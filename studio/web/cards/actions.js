// What a designer can do to the cards, and what the page then shows and says.
/** @import { Cell, Changed, Job, Refused, Row, Sheet } from "./types.js" */
import { batch, effect, signal } from "../vendor/vendor.js";
import { Refusal } from "../core/python.js";
import { showLine } from "../core/route.js";
import { announce, capital, notify } from "../core/ui.js";
import { workId } from "../core/work.js";
import { change, cursor, sheets } from "./sheets.js";

export const view = signal(/** @type {"faces" | "grid"} */ ("faces"));
export const search = signal("");

/** What is being typed in the cursor's cell. */
export const draft = signal(/** @type {{ text: string, replaces: boolean } | null} */ (null));

/** Changes that were not made. One that was typed stays until it is seen to, however fast the typing goes on. */
export const refused = signal(/** @type {Refused[]} */ ([]));

/** A workbook that someone has tried to change. */
export const offered = signal(/** @type {Sheet | null} */ (null));

/** The grid takes the keyboard, and sets this back. */
export const wantsFocus = signal(false);

effect(() => {
  void workId.value;
  batch(() => {
    view.value = "faces";
    search.value = "";
    draft.value = offered.value = null;
    refused.value = [];
  });
});

/** @param {Sheet} sheet */
export function canChange(sheet) {
  if (sheet.kind === "workbook") offered.value = sheet;
  return sheet.kind !== "workbook";
}

/** @param {Omit<Job, "done">} job @returns {Promise<Changed | null>} */
async function attempt(job) {
  refused.value = refused
    .peek()
    .filter(({ cell }) => cell && (cell.row !== job.rows[0] || cell.column !== job.typed?.column));
  const outcome = await change(job);
  if (outcome instanceof Refusal) {
    const cell = job.typed && { sheet: job.sheet, row: job.rows[0], column: job.typed.column };
    refused.value = [...refused.peek(), { error: outcome, cell, text: job.typed?.value }];
    return null;
  }
  if (outcome.notes.length) notify(outcome.notes.slice(0, 3).join(" "));
  else if (!job.typed) announce(`Done: ${outcome.label}.`);
  return outcome;
}

/** @param {Cell} cell */
export function showCell(cell) {
  commit();
  batch(() => {
    view.value = "grid";
    search.value = "";
    cursor.value = cell;
    wantsFocus.value = true;
  });
}

/** @param {Cell} cell @param {string} value */
export function setCell({ sheet, row, column }, value) {
  const found = sheets.peek()?.find(({ id }) => id === sheet);
  const old = found?.rows.find(({ id }) => id === row)?.cells[found.columns.findIndex(({ id }) => id === column)];
  if (row === null || column === null || (value === "" && !old)) return;
  const args = (/** @type {string[]} */ [now]) => ({ cells: { [now]: { [column]: value } } });
  void attempt({ op: "set_cells", sheet, rows: [row], args, typed: { column, value } });
}

/** Keep what is being typed. */
export function commit() {
  const [typed, cell] = [draft.peek(), cursor.peek()];
  batch(() => {
    draft.value = null;
    if (typed && cell) setCell(cell, typed.text);
  });
}

let added = 0;

/** Its row is there at once, so that its name can be typed without waiting. @param {Sheet} sheet */
export function addCard(sheet) {
  if (!canChange(sheet)) return;
  const adds = `+${++added}`;
  commit();
  batch(() => {
    void attempt({ op: "add_card", sheet: sheet.id, rows: [], args: () => ({}), adds });
    const named = sheet.columns.find(({ role }) => role === "name");
    showCell({ sheet: sheet.id, row: adds, column: named?.id ?? null });
    if (named) draft.value = { text: "", replaces: true };
  });
}

/** @param {string} op @param {Sheet} sheet @param {Row} row */
function onCard(op, sheet, row) {
  commit();
  return attempt({ op, sheet: sheet.id, rows: [row.id], args: ([now]) => ({ row: now }) });
}

/** @param {Sheet} sheet @param {Row} row */
export async function copyCard(sheet, row) {
  const done = canChange(sheet) && (await onCard("copy_card", sheet, row));
  if (done && !draft.peek()) showCell({ sheet: sheet.id, row: done.row, column: done.column });
}

/** @param {Sheet} sheet @param {Row} row */
export async function removeCard(sheet, row) {
  const done = canChange(sheet) && (await onCard("remove_card", sheet, row));
  if (done && !done.notes.length) notify(`${capital(done.label)}: done. Undo brings it back.`);
}

/** @param {Sheet} sheet @param {Row} row */
export const putBack = (sheet, row) => canChange(sheet) && onCard("put_back", sheet, row);

/** @param {Sheet} sheet @param {Row} row */
export async function writeRules(sheet, row) {
  const place = (await onCard("start_rules", sheet, row))?.place;
  if (place) showLine(place);
}

/** @param {Sheet} sheet @param {string} text @param {Row[]} rows @param {string[]} columns */
export function paste(sheet, text, rows, columns) {
  const ids = rows.map(({ id }) => id);
  void attempt({ op: "paste", sheet: sheet.id, rows: ids, args: (now) => ({ text, rows: now, columns }) });
}

/** Carry on with a CSV of a workbook, or of a bundled game's list. @param {Sheet} sheet */
export async function adoptList(sheet) {
  const before = sheets.peek()?.map(({ id }) => id);
  offered.value = null;
  const done = await attempt({ op: "adopt_list", sheet: sheet.id, rows: [], args: () => ({}) });
  const list = done?.sheets.find(({ id }) => !before?.includes(id));
  if (!list) return;
  showCell({ row: null, column: null, ...cursor.peek(), sheet: list.id });
  notify(`Your cards are now in ${list.title}.`);
}

/** @param {Sheet} sheet @param {Row} row */
export const isLeftOut = (sheet, row) => row.cells[sheet.columns.findIndex(({ role }) => role === "copies")] === "0";
