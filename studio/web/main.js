// Where the page starts.
import { html, render } from "./vendor/vendor.js";
import { Refusal } from "./core/errors.js";
import { goToStart } from "./core/route.js";
import { openFiles } from "./incoming/open-files.js";
import { App } from "./shell/app.js";
import { followAddress } from "./store/opening.js";

/**
 * The file that `cardwright studio` was started with, opened as if it had been dropped in.
 * @param {string} name
 */
async function openGiven(name) {
  const response = await fetch("given").catch(() => null);
  if (!response?.ok) throw new Refusal(`The file “${name}” could not be read.`);
  const file = new File([await response.blob()], name);
  goToStart({ replace: true });
  await openFiles([file]);
}

followAddress(openGiven);
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
