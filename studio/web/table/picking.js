// The move that is being put together. Python says what each spot and button leads to.
/** @import { Face } from "../cards/types.js" */
/** @import { Bar, Choice, Note, Picking, Piece, RuleText, Showing, Words } from "./types.js" */
import { announce } from "../core/ui.js";
import { computed, signal } from "../vendor/vendor.js";
import { act, ask, enqueue, showing } from "./match.js";

/** @typedef {{ spot: string | null, copy: number, piece?: Piece, face?: Face }} Tap */

// Each is kept with the table that it belongs to, so that none of it outlasts that table by even one frame.
const trail = signal({ at: /** @type {Showing | null} */ (null), steps: /** @type {Picking[]} */ ([]) });
const noted = signal({ at: /** @type {Showing | null} */ (null), note: /** @type {Note | null} */ (null) });
const taps = signal(/** @type {Tap[]} */ ([]));

const steps = computed(() => (trail.value.at === showing.value ? trail.value.steps : []));
export const picking = computed(() => steps.value.at(-1) ?? showing.value?.picking ?? null);

/** A card that is being read stays while the bots play on. */
export const note = computed(() => {
  const { at, note } = noted.value;
  const stays = note?.kind === "card" && !note.bars.length && at?.stage === "automatic";
  return at === showing.value || (stays && at.scene.near?.seat === showing.value?.scene.near?.seat) ? note : null;
});

/** The card that was picked up last, for reading. */
export const lifted = computed(() => taps.value.findLast((each) => each.face && isPicked(each)) ?? null);

/** @param {Note | null} note */
const setNote = (note) => void (noted.value = { at: showing.peek(), note });
export const closeNote = () => setNote(null);

/** Of like copies, those that were tapped are the ones that are raised. @param {Tap} asked */
export function isPicked({ spot, copy }) {
  const copies = spot ? (picking.value?.step.picked[spot]?.copies ?? 0) : 0;
  if (!copies) return false;
  const tapped = taps.value.filter((each) => each.spot === spot).slice(-copies);
  return tapped.length === copies ? tapped.some((each) => each.copy === copy) : copy < copies;
}

/** Unless the table has changed by the time that its turn comes. @param {() => Promise<unknown>} task */
function here(task) {
  const at = showing.peek();
  void enqueue(async () => at === showing.peek() && task());
}

/** @param {Words[]} starts @param {Picking[]} earlier */
async function goTo(starts, earlier) {
  /** @type {Picking | null} */
  const next = starts.length ? await ask("table.step", { starts }) : null;
  trail.value = { at: showing.peek(), steps: next ? [...earlier, next] : [] };
  closeNote();
  if (next) announce(`${next.step.so_far}. ${next.step.prompt} ${next.step.detail}`);
}

/** @param {Pick<Choice, "move" | "starts">} choice */
const take = ({ move, starts }, earlier = steps.peek()) => (move ? act("play", { move }) : goTo(starts, earlier));

/** @param {Pick<Choice, "move" | "starts">} choice */
export const choose = (choice) => here(() => take(choice));

export function back() {
  trail.value = { at: showing.peek(), steps: steps.peek().slice(0, -1) };
  closeNote();
}

/** A card or a player was clicked. @param {Tap} tapped */
export function tap(tapped) {
  const now = picking.peek();
  if (!now) return read(tapped);
  here(async () => {
    const { step } = picking.peek() ?? now;
    const spot = tapped.spot ?? "";
    const [picked, lit] = [step.picked[spot], step.lit[spot]];
    const instead = step.several ? undefined : showing.peek()?.picking?.step.lit[spot];
    const others = taps.peek().filter((each) => isPicked(each) && (each.spot !== spot || each.copy !== tapped.copy));
    if (picked && isPicked(tapped)) {
      await goTo(picked.undone, []);
      taps.value = others;
    } else if (lit || (instead && tapped.piece)) {
      await (lit ? take(lit) : instead && take(instead, []));
      taps.value = [...(lit ? others : []), tapped];
    } else {
      await describe(tapped, await ask("table.why_not", { starts: step.starts, spot }));
    }
  });
}

/** @param {Tap} tapped @param {Bar[]} bars */
async function describe({ piece, face }, bars) {
  if (!piece || !face) return setNote(bars.length ? { kind: "bars", bars } : null);
  const at = showing.peek();
  /** @type {RuleText[]} */
  const rules = await ask("table.about", { card: piece.word });
  noted.value = { at, note: { kind: "card", piece, face, bars, rules } };
}

/** @param {Tap} tapped */
export function read(tapped) {
  const viewer = showing.peek()?.scene.near?.seat;
  void enqueue(async () => viewer === showing.peek()?.scene.near?.seat && describe(tapped, []));
}

/** @param {Words} words */
export const explain = (words) => here(async () => setNote({ kind: "bars", bars: await ask("table.why", { words }) }));

export const hint = () => here(async () => setNote({ kind: "hints", hints: await ask("table.hints") }));
