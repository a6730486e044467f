// Telling people things in passing.
import { html, signal } from "../vendor/vendor.js";

/** @typedef {{ label: string, run: () => void }} Action */
/** @typedef {{ message: string, tone: "info" | "error", action?: Action }} Notice */

const SHOWN_FOR = 7000;
const notices = signal(/** @type {Notice[]} */ ([]));
const spoken = signal(/** @type {{ id: number, message: string }[]} */ ([]));
let count = 0;

/** @param {Notice} notice */
const dismiss = (notice) => (notices.value = notices.peek().filter((each) => each !== notice));

/**
 * A short message at the foot of the page. An error stays until it is dismissed.
 * @param {string} message
 * @param {{ tone?: Notice["tone"], action?: Action }} [options]
 */
export function notify(message, { tone = "info", action } = {}) {
  const notice = { message, tone, action };
  notices.value = [
    ...notices
      .peek()
      .filter((each) => each.message !== message)
      .slice(-2),
    notice,
  ];
  if (tone === "info") setTimeout(() => dismiss(notice), action ? 2 * SHOWN_FOR : SHOWN_FOR);
}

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
            <span>${notice.message}</span>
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
