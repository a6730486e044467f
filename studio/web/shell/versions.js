// The list of a game's earlier versions, from which one can be brought back.
/** @import { Version } from "../store/types.js" */
import { html, useState } from "../vendor/vendor.js";
import { downloadFiles } from "../core/download.js";
import { Dialog, Problem, notify, useAnswer } from "../core/ui.js";
import { when } from "../core/when.js";
import { keeper } from "../store/opening.js";
import { project, replaceWith } from "../store/text.js";
import { versionsOf } from "../store/versions.js";
import { Changes } from "./changes.js";

/** @param {{ onClose: () => void }} props */
export function Versions({ onClose }) {
  const open = keeper.value;
  const now = project.value;
  const [at, choose] = useState(0);
  const { value: versions, error } = useAnswer(
    async () => (open ? open.sync().then(() => versionsOf(open.id)) : []),
    [open],
  );
  if (!open || !now) return null;

  /** @param {Version} version */
  const bringBack = async (version) => {
    await open.keep(now, "Before an earlier version was brought back");
    replaceWith(version.project, "bringing back a version");
    onClose();
    notify("That version is back. What you had is among the earlier versions.");
  };

  const chosen = versions?.[at];
  return html`
    <${Dialog} title="Earlier versions" onClose=${onClose} wide=${Boolean(chosen)}>
      <${Problem} error=${error} />
      ${versions?.length === 0 && html`<p>There are none yet. As you edit, this browser keeps them here.</p>`}
      ${
        chosen &&
        html`
        <div class="shell-versions">
          <div role="radiogroup" aria-label="Versions">
            ${versions.map(
              ({ time, label }, each) => html`
                <label>
                  <input type="radio" name="version" checked=${each === at} onChange=${() => choose(each)} />
                  <span>${when(time)} <span class="muted small">${label}</span></span>
                </label>
              `,
            )}
          </div>
          <div><${Changes} from=${now} to=${chosen.project} labels=${["Only in what you have now", "Only in that version"]} /></div>
        </div>
        <div class="row end">
          <button onClick=${() => downloadFiles(chosen.project)}>Download it</button>
          <button class="primary" onClick=${() => bringBack(chosen)}>Bring it back</button>
        </div>
      `
      }
    <//>
  `;
}
