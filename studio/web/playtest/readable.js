// The guard around a report, which may have been kept by another release.
/** @import { ComponentChildren } from "preact" */
import { html, useErrorBoundary } from "../vendor/vendor.js";

/** @param {{ children?: ComponentChildren }} props */
export function IfReadable({ children }) {
  const [error] = useErrorBoundary((caught) => console.warn(caught));
  return error
    ? html`<p class="box info">The last report can no longer be shown. Run it again for a new one.</p>`
    : children;
}
