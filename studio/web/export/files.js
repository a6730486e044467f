// The game's own files. They can be had whatever state the rules, or Python, are in.
/** @import { Project } from "../core/types.js" */
/** @import { Packed } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { downloadFiles } from "../core/download.js";
import { asRefusal } from "../core/errors.js";
import { call } from "../core/python.js";
import { download, fromBase64, notify } from "../core/ui.js";
import { Way } from "./parts.js";

/** @param {{ project: Project }} props */
export function Files({ project }) {
  const [packing, setPacking] = useState(false);
  const names = [...new Set([project.main, ...Object.keys(project.files)])];
  /** @param {string} name */
  const downloadOne = (name) => downloadFiles({ main: name, files: { [name]: project.files[name] } });
  const downloadZip = async () => {
    if (packing) return;
    setPacking(true);
    try {
      /** @type {Packed} */
      const { name, data } = await call("export.files", { project });
      download(name, fromBase64(data), "application/zip");
    } catch (error) {
      notify(`${asRefusal(error).message} Each file can still be downloaded by itself.`, { tone: "error" });
    }
    setPacking(false);
  };
  return html`
    <${Way} title="Your rules" lead="A copy to keep. Drop it on this page, on any computer, to carry on.">
      ${
        names.length === 1
          ? html`<div class="row">
            <button class="primary" onClick=${() => downloadOne(project.main)}>Download the rules</button>
            <span class="muted small">${project.main}</span>
          </div>`
          : html`<div class="row">
              <button class="primary" aria-disabled=${packing} onClick=${downloadZip}>Download the rules</button>
              <span class="muted small" role="status">${packing ? "Packing…" : `A zip of ${names.length} files`}</span>
            </div>
            <p class="row small">
              <span class="muted">Or one by one:</span>
              ${names.map(
                (name) =>
                  html`<button class="link" aria-label="Download ${name}" onClick=${() => downloadOne(name)}>${name}</button>`,
              )}
            </p>`
      }
    <//>
  `;
}
