// Telling people things in passing.
import { effect, html, signal } from "../vendor/vendor.js";
import { asRefusal } from "./errors.js";
import { Message } from "./message.js";

/** @typedef {{ label: string, run: () => void }} Action */
/** @typedef {{ message: string, tone: "info" | "error", action?: Action, topic: string, until?: () => boolean }} Notice */

const SHOWN_FOR = 7000;
const notices = signal(/** @type {Notice[]} */ ([]));
const spoken = signal(/** @type {{ id: number, message: string }[]} */ ([]));
let count = 0;

/** @param {Notice} notice */
const dismiss = (notice) => (notices.value = notices.peek().filter((each) => each !== notice));

effect(() => notices.value.filter((each) => each.until?.()).forEach(dismiss));

/**
 * A short message at the foot of the page. An error stays until it is dismissed.
 * @param {string} message
 * @param {Partial<Omit<Notice, "message">>} [options] it takes the place of the last one on its `topic`, and goes as soon
 *   as `until`, which reads signals, holds
 */
export function notify(message, { tone = "info", action, topic = message, until } = {}) {
  const notice = { message, tone, action, topic, until };
  notices.value = [
    ...notices
      .peek()
      .filter((each) => each.topic !== topic)
      .slice(-2),
    notice,
  ];
  if (tone === "info") setTimeout(() => dismiss(notice), action ? 2 * SHOWN_FOR : SHOWN_FOR);
}

/**
 * Do something, and tell of it if that fails.
 * @param {() => Promise<unknown>} action
 */
export const attempt = (action) => action().catch((error) => notify(asRefusal(error).message, { tone: "error" }));

/**
 * For screen readers alone. It leaves the page again soon, since it may tell of a hand that is then covered.
 * @param {string} message
 */
export function announce(message) {
  const id = ++count;
  spoken.value = [...spoken.peek(), { id, message }];
  setTimeout(() => (spoken.value = spoken.peek().filter((each) => each.id !== id)), SHOWN_FOR);
}

/** Take all that was announced out of the page at once. */
export const hush = () => void (spoken.value = []);

export function Notices() {
  return html`
    <div class="notices" role="status" aria-atomic="false">
      ${notices.value.map(
        (notice) => html`
          <div key=${notice.message} class="notice ${notice.tone}">
            <span><${Message} text=${notice.message} /></span>
            ${
              notice.action &&
              html`<button onClick=${() => (dismiss(notice), notice.action?.run())}>${notice.action.label}</button>`
            }
            <button class="quiet icon" aria-label="Dismiss" onClick=${() => dismiss(notice)}>×</button>
          </div>
        `,
      )}
    </div>
    <div class="unseen" aria-live="polite">${spoken.value.map(({ id, message }) => html`<p key=${id}>${message}</p>`)}</div>
  `;
}
