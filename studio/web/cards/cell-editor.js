// The field that lies over a cell while it is being typed in.
import { html, useLayoutEffect, useRef } from "../vendor/vendor.js";
import { commit, draft } from "./actions.js";

/**
 * @param {{ label: string, isText: boolean, onLeave: (down: number, across: number) => void, onBlock: (text: string) => void }} props
 */
export function CellEditor({ label, isText, onLeave, onBlock }) {
  const field = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const { text, replaces } = draft.value ?? { text: "", replaces: false };

  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(text.length, text.length);
  }, []);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "";
    field.current.style.height = `${field.current.scrollHeight + 4}px`;
    field.current.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [text]);

  function cancel() {
    draft.value = null;
    onLeave(0, 0);
  }

  /** As in a spreadsheet, the arrows leave a cell that was typed over, and move within one that was opened.
   * @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, shiftKey } = event;
    if (event.isComposing || (key === "Enter" && shiftKey)) return;
    if (key === "Escape") cancel();
    else if (key === "Enter") onLeave(1, 0);
    else if (key === "Tab") onLeave(0, shiftKey ? -1 : 1);
    else if (replaces && (key === "ArrowUp" || key === "ArrowDown")) onLeave(key === "ArrowUp" ? -1 : 1, 0);
    else if (replaces && !isText && (key === "ArrowLeft" || key === "ArrowRight"))
      onLeave(0, key === "ArrowLeft" ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!pasted.includes("\t") && (isText || !pasted.trim().includes("\n"))) return;
    event.preventDefault();
    event.stopPropagation();
    cancel();
    onBlock(pasted);
  }

  // A field also loses the focus as its row moves, and is then drawn again. Another window is no reason to stop either.
  /** @param {FocusEvent & { currentTarget: HTMLElement }} event */
  const onBlur = ({ currentTarget: left }) =>
    queueMicrotask(() => left.isConnected && document.activeElement !== left && commit());

  return html`<textarea
    ref=${field}
    rows="1"
    dir="auto"
    aria-label=${label}
    value=${text}
    onInput=${() => (draft.value = { text: field.current?.value ?? "", replaces })}
    onKeyDown=${onKey}
    onPaste=${onPaste}
    onBlur=${onBlur}
  />`;
}
