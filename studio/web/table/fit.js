// Sizing the cards to the room that there is, and keeping the keyboard's focus on the table.
/** @import { RefObject } from "preact" */
/** @import { Picking, Showing } from "./types.js" */
import { useLayoutEffect, useRef } from "../vendor/vendor.js";

const SIZES = [1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6];

/**
 * The cards are as large as lets the whole table show. Within one game they only shrink, so that it does not throb.
 * @param {RefObject<HTMLElement | null>} table
 * @param {Showing} shown
 * @param {string} game when this changes, they may grow again
 */
export function useFit(table, shown, game) {
  const size = useRef(0);
  const shrink = () => {
    const felt = table.current?.querySelector(".table-felt");
    for (; felt; size.current++) {
      table.current?.style.setProperty("--fit", String(SIZES[size.current]));
      felt.toggleAttribute("data-tight", size.current === SIZES.length - 1);
      if (felt.scrollHeight <= felt.clientHeight) return;
      // What does not fit even so is the far side.
      if (size.current === SIZES.length - 1) return void (felt.scrollTop = felt.scrollHeight);
    }
  };
  useLayoutEffect(() => {
    const refit = () => ((size.current = 0), shrink());
    const observer = new ResizeObserver(refit);
    if (table.current) observer.observe(table.current);
    refit();
    return () => observer.disconnect();
  }, [game, shown.stage === "covered"]);
  useLayoutEffect(shrink, [shown]);
}

/**
 * When a card is picked up, the focus goes to what can be done with it. When its button is gone, it goes to the question.
 * @param {RefObject<HTMLElement | null>} table
 * @param {Showing} shown
 * @param {Picking | null} now
 */
export function useFocus(table, shown, now) {
  const active = document.activeElement; // before the page changes
  const label = active?.textContent;
  const hadFocus = Boolean(table.current?.contains(active)) && !active?.closest("dialog, .table-bar, .table-change");
  useLayoutEffect(() => {
    /** @param {string} selector */
    const find = (selector) => /** @type {HTMLElement | null | undefined} */ (table.current?.querySelector(selector));
    const begun = now?.step.starts.length;
    const lit = find('.table-felt [data-lit="true"]');
    if (!find('.table-near [data-lit="true"]')) lit?.scrollIntoView({ block: "nearest" });
    if (!hadFocus) return;
    const isGone = !active?.isConnected;
    const isSame = active?.matches(".table-answers button") && active.textContent === label; // such as Roll, again
    if (begun && (!now.step.several || isGone)) {
      const next = find(".table-prompt :is(select, .table-value, .table-play)") ?? find('[data-lit="true"]');
      next?.focus({ preventScroll: true });
    } else if (isGone || (!begun && active.matches(".table-card, .table-answers button") && !isSame)) {
      // A button that is still there now stands for another card or move.
      find(".table-question h2")?.focus({ preventScroll: true });
    }
  }, [shown, now]);
}
