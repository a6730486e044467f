// What must not be missed: text that is not kept, a change made elsewhere, and Python that does not answer.
/** @import { Keeper } from "../store/keeper.js" */
/** @import { Stored } from "../store/types.js" */
import { html } from "../vendor/vendor.js";
import { downloadFiles } from "../core/download.js";
import { isSite, pythonState } from "../core/home.js";
import { Dialog } from "../core/ui.js";
import { keeper } from "../store/opening.js";
import { Changes } from "./changes.js";

export function Alerts() {
  const open = keeper.value;
  const keeping = open?.state.value;
  const python = pythonState.value;
  return html`
    <div class="shell-alerts" role="alert">
      ${
        open && keeping?.status === "failed"
          ? html`
            <div>
              <p>
                <strong>Your latest changes are not saved.</strong> ${keeping.message}${" "}
                ${
                  keeping.inJournal
                    ? "This browser has a spare copy of them, but download them to be safe."
                    : "They will be lost when you close this page, unless you download them."
                }
              </p>
              <button onClick=${() => downloadFiles(open.text)}>Download the rules</button>
              <button onClick=${() => open.sync()}>Try again</button>
            </div>
          `
          : null
      }
      ${
        python.status === "failed" &&
        !(keeping?.status === "failed" && keeping.message === python.message) &&
        html`<div><p>${python.message}</p><button onClick=${python.retry}>Try again</button></div>`
      }
    </div>
    ${open && keeping?.status === "conflict" && html`<${Conflict} open=${open} theirs=${keeping.theirs} />`}
  `;
}

/** @param {{ open: Keeper, theirs: Stored }} props */
function Conflict({ open, theirs }) {
  return html`
    <${Dialog} title="This game was changed elsewhere too" wide>
      <p>
        ${isSite ? "Another tab" : "Another editor or tab"} changed it while you did, so nothing has been overwritten.
        Whichever you choose, the other is kept under Earlier versions.
      </p>
      <${Changes} from=${open.text} to=${theirs.project} labels=${["Only in yours", "Only in theirs"]} />
      <div class="row end">
        <button onClick=${() => open.resolve("theirs")}>Take theirs</button>
        <button class="primary" onClick=${() => open.resolve("mine")}>Keep mine</button>
      </div>
    <//>
  `;
}
