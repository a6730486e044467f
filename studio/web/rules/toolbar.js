// The tools above the editor, and the line below it that says how the text stands.
/** @import { EditorView } from "@codemirror/view" */
import { html, indentLess, indentMore, openSearchPanel } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { pythonState } from "../core/home.js";
import { call } from "../core/python.js";
import { showHelp } from "../core/route.js";
import { counted, notify, shortName, useAnswer, valueOf } from "../core/ui.js";
import { checkFailure, checked, edit, project } from "../core/work.js";
import { explainHere } from "./assist.js";
import { KEYS_NOTE } from "./editor.js";
import { findings } from "./findings.js";
import { chosenFile, isBundled, lastGood, shownFile } from "./state.js";
import { ThoroughButton, inWords, thorough } from "./thorough.js";

function FileSwitch() {
  const [game, good, shown] = [project.value, lastGood.value, shownFile.value];
  const bases =
    useAnswer(() => /** @type {Promise<string[]>} */ (call("rules.bases", { project: good })), [good]).value ?? [];
  const own = [game?.main ?? "", ...Object.keys(game?.files ?? {}).filter((name) => /\.rules$/i.test(name))];
  const bundled = [...new Set([...bases, shown].filter(isBundled))];
  /** @param {string} file */
  const option = (file) => html`<option key=${file} value=${file}>${isBundled(file) ? shortName(file) : file}</option>`;
  /** @param {Event} event */
  const choose = (event) => (chosenFile.value = valueOf(event));
  return html`
    <select aria-label="File" value=${shown} onChange=${choose}>
      <optgroup label="Your files">${[...new Set(own)].map(option)}</optgroup>
      ${bundled.length > 0 && html`<optgroup label="Built on (read only)">${bundled.map(option)}</optgroup>`}
    </select>
  `;
}

async function tidy() {
  const [game, file] = [project.peek(), shownFile.peek()];
  if (!game) return;
  try {
    const before = game.files[file];
    /** @type {string} */
    const after = await call("rules.tidy", { project: game, file });
    if (project.peek()?.files[file] !== before) return notify("The text changed meanwhile, so it was left as it is.");
    edit({ [file]: after }, "tidying");
    notify(after === before ? "It is tidy already." : "Tidied.");
  } catch (error) {
    notify(asRefusal(error).message);
  }
}

/** @param {{ editor: { current: EditorView | null } }} props */
export function Toolbar({ editor }) {
  const own = !isBundled(shownFile.value);
  /** @param {(view: EditorView) => unknown} command */
  const run = (command) => () => editor.current && (editor.current.focus(), command(editor.current));
  return html`
    <div class="tools">
      <${FileSwitch} />
      <button class="quiet" onClick=${run(openSearchPanel)}>Find</button>
      ${own && html`<button class="quiet" title="Even out the spacing and the quotation marks" onClick=${tidy}>Tidy</button>`}
      <button class="quiet" onClick=${() => showHelp("language")}>Reference</button>
      <span class="touch-keys">
        ${
          own &&
          html`
          <button class="quiet icon" aria-label="Indent less" onClick=${run(indentLess)}>⇤</button>
          <button class="quiet icon" aria-label="Indent more" onClick=${run(indentMore)}>⇥</button>
        `
        }
        <button class="quiet" onClick=${run(explainHere)}>Explain word</button>
      </span>
    </div>
  `;
}

/** @returns {[string, string]} a tone, and what to say */
function verdict() {
  const [check, deep] = [checked.value, thorough.value];
  if (checkFailure.value) return ["error", `Not checked. ${checkFailure.value}`];
  if (!check)
    return ["", pythonState.value.status === "loading" ? "You can type. Checking starts in a moment." : "Checking…"];
  const [errors, warnings] = ["error", "warning"].map(
    (kind) => findings.value.filter((each) => each.severity === kind).length,
  );
  const counts = [errors ? counted(errors, "mistake") : "No mistakes", warnings && counted(warnings, "warning")];
  const played = deep?.project === check.project ? ` · ${inWords(deep)}` : "";
  return [errors ? "error" : warnings ? "warning" : "good", counts.filter(Boolean).join(", ") + played];
}

export function Status() {
  const [tone, said] = verdict();
  return html`
    <div class="verdict">
      <p class=${tone} role="status">${said}</p>
      <p id=${KEYS_NOTE} class="keys-note">${isBundled(shownFile.value) ? "" : "Tab indents. To leave, press Esc, then Tab."}</p>
      <${ThoroughButton} possible=${checked.value?.valid !== false} />
    </div>
  `;
}
