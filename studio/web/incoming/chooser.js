import { html, useRef } from "../vendor/vendor.js";
import { openFiles } from "./open-files.js";

/**
 * A way to hand over files without dragging them.
 * @param {{ primary?: boolean, children?: import("preact").ComponentChildren }} props
 */
export function Chooser({ primary = false, children }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const chosen = () => {
    if (!input.current) return;
    void openFiles([...(input.current.files ?? [])]);
    input.current.value = "";
  };
  return html`
    <button class=${primary ? "primary" : ""} onClick=${() => input.current?.click()}>${children}</button>
    <input ref=${input} type="file" multiple hidden onChange=${chosen} />
  `;
}
