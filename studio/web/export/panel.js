// The tab "Take it away".
import { html } from "../vendor/vendor.js";
import { isSite } from "../core/home.js";
import { project } from "../core/work.js";
import { Builder } from "./builder.js";
import { Files } from "./files.js";
import { LinkToPlay } from "./link.js";

export function Panel() {
  if (!project.value) return null;
  const link = html`<${LinkToPlay} project=${project.value} />`;
  return html`
    <div class="page export">
      <div class="stack">${isSite && link}<${Files} project=${project.value} />${!isSite && link}</div>
      <${Builder} project=${project.value} />
    </div>
  `;
}
