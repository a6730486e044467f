// The files for boardgameBuilder.
/** @import { Project } from "../core/types.js" */
/** @import { Exported, ForBuilder } from "./types.js" */
import { html, useId } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { Mistakes, Problem, Waiting, download, useAnswer } from "../core/ui.js";
import { CopyButton, Way, selectAll } from "./parts.js";

/** @param {{ project: Project }} props */
export function Builder({ project }) {
  const { value, error, waiting } = useAnswer(
    () => /** @type {Promise<ForBuilder>} */ (call("export.builder", { project })),
    [project],
  );
  const ready = waiting || error ? null : value;
  return html`
    <${Way} title="For boardgameBuilder" lead="One file with the game card, the rulebook, the blocks and your rules.">
      ${waiting ? html`<${Waiting}>Writing the file…<//>` : html`<${Problem} error=${error} />`}
      ${ready && html`<${GameFile} ...${ready} /><${Blocks} ...${ready.blocks} />`}
    <//>
  `;
}

/** @param {ForBuilder} props */
function GameFile({ game_file: { name, text, diagnostics }, how_known, address }) {
  const field = useId();
  if (text === null) {
    return html`
      <div class="box error">
        <p>boardgameBuilder would refuse this game as it stands.</p>
        <${Mistakes} diagnostics=${diagnostics.filter((each) => each.severity === "error")} />
      </div>
    `;
  }
  return html`
    <div class="row">
      <button class="primary" onClick=${() => download(name, text, "text/markdown")}>Download the game file</button>
      <span class="muted small">${name}</span>
    </div>
    <dl class="export-uses">
      <dt>To see it on the canvas</dt>
      <dd>
        In <a href=${address} target="_blank" rel="noreferrer">boardgameBuilder</a>, press <b>Open game</b> and choose the
        file.
      </dd>
      <dt>To offer it to the wiki</dt>
      <dd>Sign in there, press <b>Propose a game</b>, and upload the file or paste its text.</dd>
    </dl>
    <${Mistakes} diagnostics=${diagnostics} />
    <details>
      <summary>Text for the proposal form</summary>
      <div class="export-more">
        <label for=${field}>The form asks how you know the rules. You could start from this:</label>
        <textarea id=${field} rows="4" readonly value=${how_known} onFocus=${selectAll} />
        <div class="row">
          <${CopyButton} text=${how_known}>Copy this answer<//>
          <${CopyButton} text=${text}>Copy the game file’s text<//>
        </div>
      </div>
    </details>
  `;
}

/** @param {Exported} props */
function Blocks({ name, text }) {
  if (text === null) return null; // the game file is then refused for the same reason, which is shown
  return html`
    <div class="export-blocks">
      <h3>Block JSON</h3>
      <p class="muted small">The canvas alone, without the rules, for programs that read boardgameBuilder’s saved state.</p>
      <div class="row">
        <button onClick=${() => download(name, text, "application/json")}>Download the block JSON</button>
        <${CopyButton} text=${text}>Copy the JSON<//>
      </div>
    </div>
  `;
}
