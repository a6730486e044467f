// How quickly the bots play.
import { signal } from "../vendor/vendor.js";

/** In milliseconds: how long each move stays in sight, and how long a card takes from one pile to the next. */
export const SPEEDS = {
  slow: { label: "Slow", stay: 1500, flight: 600 },
  normal: { label: "Normal", stay: 550, flight: 380 },
  fast: { label: "Fast", stay: 100, flight: 180 },
  instant: { label: "Instant", stay: 0, flight: 0 },
};

export const speed = signal(/** @type {keyof typeof SPEEDS} */ ("normal"));

/** Only a game without people is paused. */
export const paused = signal(false);

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Where nothing moves, a move takes no less time to read. */
export function pace() {
  const { stay, flight } = SPEEDS[speed.peek()];
  return { stay, flight: stillness.matches ? 0 : flight };
}
