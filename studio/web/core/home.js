// Which of its two homes the page is in, and how that home's Python stands.
/** @import { PythonState } from "./types.js" */
import { signal } from "../vendor/vendor.js";

/** Whether this is the static site, where Python runs in the browser, rather than `cardwright studio`. */
export const isSite = document.documentElement.dataset.home === "site";

export const pythonState = signal(
  /** @type {PythonState} */ (isSite ? { status: "loading", progress: null } : { status: "ready" }),
);
