// The match that is on the table. Everything that is asked of it waits its turn in one queue.
/** @import { Project } from "../core/types.js" */
/** @import { Chair, Change, Learnt, Seated, Seating, Showing } from "./types.js" */
import { asRefusal, Refusal } from "../core/errors.js";
import { call, Restarted } from "../core/python.js";
import { announce, hush, notify } from "../core/ui.js";
import { project, recall, remember, workId } from "../core/work.js";
import { batch, effect, signal } from "../vendor/vendor.js";
import { lastsFor, takeOff } from "./flights.js";
import { pace, paused, speed, SPEEDS } from "./pace.js";

const EDIT_PAUSE = 500; // ms without an edit, before the game takes up the new rules
const STAY_WITHOUT_CARDS = 1.6; // times as long, for a move that is only told of

export const showing = signal(/** @type {Showing | null} */ (null));
export const seating = signal(/** @type {Seating | null} */ (null));
export const matchId = signal("");
export const change = signal(/** @type {Change | null} */ (null));
export const problem = signal(/** @type {Refusal | null} */ (null));
export const busy = signal(false);
/** The share of its learning that an expert has done; null until it has begun. */
export const learnt = signal(/** @type {number | null} */ (null));

let queue = Promise.resolve();
let waiting = 0;
let watched = 0; // by so many panels
let readyAt = 0; // when the move that is shown has been in sight for long enough
let era = 0; // counts the games that have been opened
let save = "";
let playedAt = 0; // when the match last changed other than by an edit, which tells which tab has the latest
let playedBy = /** @type {Project | null} */ (null);

/** Thrown where an answer is for a table that is no longer the one in sight. */
class Overtaken extends Error {}

effect(() => {
  void workId.value;
  era++;
  [save, playedBy, playedAt] = ["", null, 0];
  batch(() => {
    showing.value = seating.value = change.value = problem.value = null;
    matchId.value = "";
    paused.value = false;
  });
});

/**
 * Do something when all that was asked before it is done. What it throws is shown.
 * @param {() => Promise<unknown>} task
 */
export function enqueue(task) {
  const mine = era;
  busy.value = ++waiting > 0;
  queue = queue.then(async () => {
    try {
      if (mine === era) await task();
    } catch (error) {
      if (mine === era && !(error instanceof Overtaken)) problem.value = asRefusal(error);
    }
    waiting--;
    goOn();
  });
  return queue;
}

/** Let the bots play, if it is up to them. */
export function goOn() {
  const stage = watched && !waiting && !problem.peek() && showing.peek()?.stage;
  if (stage === "automatic" && !paused.peek()) void enqueue(advance);
  if (stage === "learning") void enqueue(learn);
  busy.value = waiting > 0;
}

async function advance() {
  const mine = era;
  /** @type {Showing} */
  const next = await ask("table.advance", { hurry: speed.peek() === "instant" });
  await new Promise((done) => setTimeout(done, readyAt - performance.now()));
  if (mine !== era) return;
  show(next);
  await keep();
}

/** One slice of it, so that whatever else is asked of the table gets its turn. */
async function learn() {
  const kept = learnt.peek() === null ? await recall("lesson") : null;
  /** @type {number | Learnt} */
  const reached = await ask("table.learn", { kept: typeof kept === "string" ? kept : null });
  if (typeof reached === "number") return void (learnt.value = reached);
  if (reached.lesson !== kept) void remember("lesson", reached.lesson);
  if (reached.notice) notify(reached.notice);
  show(reached.showing);
}

/**
 * @template T
 * @param {string} op
 * @param {Record<string, unknown>} args
 * @returns {Promise<T>}
 */
async function request(op, args) {
  const mine = era;
  /** @type {T} */
  const answer = await call(op, args);
  if (mine !== era) throw new Overtaken();
  return answer;
}

/**
 * Ask about the match, which is first taken up again from its save if Python has lost it.
 * @template T
 * @param {string} op
 * @param {Record<string, unknown>} [args]
 * @returns {Promise<T>}
 */
export async function ask(op, args = {}) {
  try {
    return await request(op, { match: matchId.peek(), ...args });
  } catch (error) {
    if (!(error instanceof Restarted)) throw error;
  }
  const before = showing.peek();
  /** @type {Seated} */
  const found = await (save
    ? request("table.resume", { save, project: playedBy })
    : request("table.start", { project: playedBy, ...seating.peek() }));
  if (found.showing.moves !== before?.moves) {
    sit(found);
    throw new Overtaken();
  }
  matchId.value = found.match;
  if (before.stage === "asking") await request("table.uncover", { match: found.match });
  return request(op, { match: found.match, ...args });
}

/** @param {Showing} next */
function show(next) {
  const before = showing.peek();
  const { stay, flight } = pace();
  const travel = lastsFor(next.journeys, flight);
  readyAt = performance.now() + (travel ? travel + stay : stay * STAY_WITHOUT_CARDS);
  takeOff(next);
  batch(() => {
    showing.value = next;
    problem.value = learnt.value = null;
    if (change.peek()?.kind === "carried" && next.moves !== before?.moves) change.value = null;
  });
  if (next.scene.near?.seat !== before?.scene.near?.seat) hush();
  const said = [...next.notes, ...news(before, next).flatMap((entry) => [`${entry.line}.`, ...entry.details])];
  if (next.stage !== "automatic" && next.heading !== before?.heading) said.push(next.heading);
  if (watched && said.length) announce(said.join(" "));
}

/**
 * Whoever takes the screen is told all from their own last move on: the cover fell before they heard what came of it.
 * @param {Showing | null} before
 * @param {Showing} next
 */
function news(before, { stage, log, scene }) {
  if (!before || stage === "covered") return [];
  if (before.scene.near?.seat === scene.near?.seat) {
    return log.filter((entry) => entry.number > (before.log.at(-1)?.number ?? Infinity));
  }
  if (!scene.near) return log.slice(-1);
  const own = log.findLastIndex((entry) => entry.seat === scene.near?.seat);
  return log.slice(Math.max(0, own));
}

/** @param {Seated} found */
function sit(found) {
  const left = matchId.peek();
  if (left && left !== found.match) call("table.close", { match: left }).catch(() => {});
  batch(() => {
    matchId.value = found.match;
    seating.value = found.seating;
    show(found.showing);
    change.value = found.change;
  });
}

export async function keep(played = true) {
  save = await ask("table.save");
  if (played) playedAt = Date.now();
  store();
}

const store = () => void remember("match", { save, speed: speed.peek(), at: playedAt });

/** Take up the match that is remembered, or else begin one. */
async function open() {
  const mine = era;
  const kept = await recall("match");
  if (mine !== era) return;
  if (kept?.speed && Object.hasOwn(SPEEDS, kept.speed)) speed.value = /** @type {keyof typeof SPEEDS} */ (kept.speed);
  playedBy = project.peek();
  if (typeof kept?.save !== "string") return seat("table.start", {});
  try {
    sit(await request("table.resume", { save: kept.save, project: playedBy }));
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Restarted) throw error;
    await seat("table.start", {});
    return notify("The game that was in progress could not be taken up again, so this is a new one.");
  }
  [save, playedAt] = [kept.save, kept.at ?? 0];
}

/**
 * @param {string} op one that answers with a whole match
 * @param {Record<string, unknown>} args
 */
async function seat(op, args) {
  const text = project.peek();
  /** @type {Seated} */
  const found = await (op === "table.start" ? request : ask)(op, { project: text, ...args });
  playedBy = text;
  sit(found);
  await keep(op !== "table.reload" || "go_back" in args);
}

/** Take up the rules as they now stand, and what has been played in another tab. */
async function catchUp() {
  const mine = era;
  if (!showing.peek() || ((await recall("match"))?.at ?? 0) > playedAt) return open();
  if (mine !== era || playedBy === project.peek()) return;
  await seat("table.reload", {});
}

/** While the table is in sight it follows the rules, and the bots play. Gives the way to stop that. */
export function watch() {
  watched++;
  let first = true;
  const stop = effect(() => {
    void [project.value, workId.value];
    const timer = setTimeout(() => void enqueue(catchUp), first || !showing.peek() ? 0 : EDIT_PAUSE);
    first = false;
    return () => clearTimeout(timer);
  });
  const onReturn = () => void (document.hidden || !showing.peek() || enqueue(catchUp));
  addEventListener("focus", onReturn);
  document.addEventListener("visibilitychange", onReturn);
  return () => {
    removeEventListener("focus", onReturn);
    document.removeEventListener("visibilitychange", onReturn);
    watched--;
    stop();
  };
}

/**
 * Change the match. For use within a task of the queue.
 * @param {"play" | "undo" | "concede" | "uncover"} op
 * @param {Record<string, unknown>} [args]
 */
export async function act(op, args) {
  show(await ask(`table.${op}`, args));
  await keep();
}

/** @param {Chair[] | null} chairs @param {string} seed */
export const start = (chairs, seed) => seat("table.start", { chairs, seed });
export const again = () => enqueue(() => seat("table.again", {}));
export const giveUpLearning = () => enqueue(() => seat("table.give_up_learning", {}));
export const goBack = () => enqueue(() => seat("table.reload", { go_back: true }));

/** @param {keyof typeof SPEEDS} chosen */
export function setSpeed(chosen) {
  speed.value = chosen;
  if (save) store();
}

/**
 * Ask a question in its turn, for whoever shows the answer or the error itself.
 * @template T
 * @param {string} op
 * @returns {Promise<T>}
 */
export const inTurn = (op) => new Promise((resolve, reject) => void enqueue(() => ask(op).then(resolve, reject)));
