// The tab "Take it away".
import { html } from "../vendor/vendor.js";
import { isSite } from "../core/home.js";
import { FileButton } from "../core/ui.js";
import { project } from "../core/work.js";
import { openFiles } from "../incoming/open-files.js";
import { Builder } from "./builder.js";
import { Files } from "./files.js";
import { LinkToPlay } from "./link.js";
import { Way } from "./parts.js";
import { Printing } from "./printing.js";

export function Panel() {
  if (!project.value) return null;
  const link = html`<${LinkToPlay} project=${project.value} />`;
  return html`
    <div class="page export">
      <${Builder} project=${project.value} />
      <div class="stack">
        <${Printing} project=${project.value} />
        ${isSite && link}
        <${Files} project=${project.value} />
        ${!isSite && link}
        <${Way} title="Bring it back" lead="Changed the cards in a spreadsheet, or the blocks in boardgameBuilder? Drop the file on this page.">
          <div class="row"><${FileButton} onFiles=${openFiles}>Open a file<//></div>
        <//>
      </div>
    </div>
  `;
}
