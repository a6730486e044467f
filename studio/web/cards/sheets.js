// The sheets of the open game, and the changes that are on their way to its text. Changes go one at a time, each made to
// the text that the one before it left.
/** @import { Project } from "../core/types.js" */
/** @import { Cell, Changed, Column, Job, Sheet } from "./types.js" */
import { batch, computed, effect, signal } from "../vendor/vendor.js";
import { asRefusal, Refusal, Restarted } from "../core/errors.js";
import { call } from "../core/python.js";
import { edit, project, workId } from "../core/work.js";

/** The sheets as Python last gave them, and the text that they are of. */
export const read = signal(/** @type {{ project: Project, sheets: Sheet[] } | null} */ (null));
export const unreadable = signal(/** @type {Refusal | null} */ (null));
export const jobs = signal(/** @type {Job[]} */ ([]));

/** The cell that the grid is on. */
export const cursor = signal(/** @type {Cell | null} */ (null));

/** The rules have no place for a column until one of its cells is filled in. */
export const emptyColumns = signal(/** @type {Column[]} */ ([]));

/** The sheets as they will be once every change is made. */
export const sheets = computed(() => read.value?.sheets.map(foreseen) ?? null);

/** @param {Sheet} sheet @returns {Sheet} */
function foreseen(sheet) {
  const empty = emptyColumns.value.filter(({ id }) => !sheet.columns.some((column) => column.id === id));
  const columns = sheet.kind === "rules" ? [...sheet.columns, ...empty] : sheet.columns;
  const rows = [...sheet.rows];
  for (const { adds, typed, rows: named } of jobs.value.filter((job) => job.sheet === sheet.id)) {
    if (adds) rows.push({ id: adds, name: "New card", key: "", cells: [] });
    const at = rows.findIndex((row) => row.id === named[0]);
    if (typed && at >= 0) {
      const { cells } = rows[at];
      rows[at] = {
        ...rows[at],
        cells: columns.map(({ id }, n) => (id === typed.column ? typed.value : (cells[n] ?? ""))),
      };
    }
  }
  return { ...sheet, columns, rows };
}

let isWorking = false;

/** Read the text if it is new, and make the changes that wait. */
export async function work() {
  if (isWorking) return;
  isWorking = true;
  for (let text; (text = project.peek()) && (read.peek()?.project !== text || jobs.peek().length);) {
    if (read.peek()?.project === text) await run(jobs.peek()[0], text);
    else if (!(await reread(text))) break;
  }
  isWorking = false;
}

/** Nothing is kept in Python, so a call that a restart has cut short can just be made again.
 * @template T @param {string} op @param {Record<string, unknown>} args @returns {Promise<T | Refusal>} */
async function ask(op, args) {
  try {
    return await call(op, args).catch((error) => (error instanceof Restarted ? call(op, args) : Promise.reject(error)));
  } catch (error) {
    return asRefusal(error);
  }
}

/** After a change from elsewhere, such as Undo. Says whether there is any use in going on. @param {Project} text */
async function reread(text) {
  /** @type {Sheet[] | Refusal} */
  const found = await ask("cards.sheets", { project: text });
  if (project.peek() !== text) return true;
  if (found instanceof Refusal) {
    unreadable.value = found;
    for (const job of jobs.peek()) finish(job, found);
    return false;
  }
  batch(() => {
    for (const old of read.peek()?.sheets ?? []) {
      const now = found.find(({ id }) => id === old.id)?.rows ?? [];
      const byKey = new Map(now.map((row) => [row.key, row.id]));
      const stayed = new Set(now.map((row) => `${row.id} ${row.key}`));
      const others = old.rows.filter((row) => !stayed.has(`${row.id} ${row.key}`));
      follow(old.id, Object.fromEntries(others.map((row) => [row.id, (row.key && byKey.get(row.key)) || null])), found);
    }
    read.value = { project: text, sheets: found };
    unreadable.value = null;
  });
  return true;
}

/** @param {Job} job @param {Project} text */
async function run(job, text) {
  const rows = job.rows.filter((row) => row !== null);
  if (job.rows[0] === null) return finish(job, new Refusal("That card is no longer there."));
  /** @type {Changed | Refusal} */
  const changed = await ask(`cards.${job.op}`, { project: text, sheet: job.sheet, ...job.args(rows) });
  if (project.peek() !== text) return; // it is made again, to the text as it is now
  batch(() => {
    if (!(changed instanceof Refusal)) {
      edit(changed.files, changed.label);
      follow(job.sheet, { ...changed.moved, ...(job.adds && { [job.adds]: changed.row }) }, changed.sheets);
      read.value = { project: project.peek() ?? text, sheets: changed.sheets };
    } else if (job.adds) follow(job.sheet, { [job.adds]: null }, read.peek()?.sheets ?? []);
    finish(job, changed);
  });
}

/** @param {Job} job @param {Changed | Refusal} outcome */
function finish(job, outcome) {
  jobs.value = jobs.peek().filter((each) => each !== job);
  job.done(outcome);
}

/** The cursor and the waiting changes keep to their rows. If its row is gone, the cursor keeps its height.
 * @param {string} sheet @param {Record<string, string | null>} moved @param {Sheet[]} next */
function follow(sheet, moved, next) {
  /** @param {string | null} row */
  const now = (row) => (row !== null && Object.hasOwn(moved, row) ? moved[row] : row);
  for (const job of jobs.peek()) if (job.sheet === sheet) job.rows = job.rows.map(now);
  const at = cursor.peek();
  if (at?.sheet !== sheet || at.row === null) return;
  const [before, after] = [read.peek()?.sheets, next].map((all) => all?.find(({ id }) => id === sheet)?.rows ?? []);
  const neighbour = after[before.findIndex(({ id }) => id === at.row)] ?? after.at(-1);
  cursor.value = { ...at, row: now(at.row) ?? neighbour?.id ?? null };
}

/** @param {Omit<Job, "done">} job @returns {Promise<Changed | Refusal>} */
export function change(job) {
  return new Promise((done) => {
    jobs.value = [...jobs.peek(), Object.assign(job, { done })];
    void work();
  });
}

/** Once the changes that are waiting now have been made. @returns {Promise<void>} */
export function idle() {
  const last = jobs.peek().at(-1);
  return new Promise((resolve) => {
    if (!last) return resolve();
    const { done } = last;
    last.done = (outcome) => (done(outcome), resolve());
  });
}

effect(() => {
  void workId.value;
  batch(() => {
    read.value = unreadable.value = cursor.value = null;
    jobs.value = emptyColumns.value = [];
  });
});

addEventListener("beforeunload", (event) => jobs.peek().length && event.preventDefault());
