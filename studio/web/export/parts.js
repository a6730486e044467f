// Pieces that the ways of taking a game away have in common.
/** @import { ComponentChildren } from "preact" */
import { html, useEffect, useId, useState } from "../vendor/vendor.js";
import { announce, notify } from "../core/ui.js";

const COPIED_FOR = 2000;

/** @param {{ title: string, lead: string, children?: ComponentChildren }} props */
export function Way({ title, lead, children }) {
  const heading = useId();
  return html`
    <section class="box export-way" aria-labelledby=${heading}>
      <div>
        <h2 id=${heading}>${title}</h2>
        <p class="muted">${lead}</p>
      </div>
      ${children}
    </section>
  `;
}

/** @param {{ text: string, primary?: boolean, children?: ComponentChildren }} props */
export function CopyButton({ text, primary = false, children }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), COPIED_FOR);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      return notify("This browser does not let the page copy. Select the text, or download it.", { tone: "error" });
    }
    setCopied(true);
    announce("Copied");
  };
  return html`
    <button class="export-copy ${primary ? "primary" : ""}" data-copied=${copied} onClick=${copy}>
      <span>${children}</span><span aria-hidden="true">✓ Copied</span>
    </button>
  `;
}

/** @param {{ currentTarget: HTMLInputElement }} event */
export const selectAll = (event) => event.currentTarget.select();
