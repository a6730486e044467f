// The start page.
/** @import { Project } from "../core/types.js" */
import { html, useState } from "../vendor/vendor.js";
import { Icon } from "../core/icon.js";
import { fixed } from "../core/python.js";
import { showHelp } from "../core/route.js";
import { Dialog, FileButton, attempt, valueOf } from "../core/ui.js";
import { begin } from "../core/work.js";
import { openFiles, openText } from "../incoming/open-files.js";
import { Gallery } from "./gallery.js";
import { YourGames, useYourGames } from "./your-games.js";

const STEPS = [
  ["Play", "Pick a game below, and play it against a bot or a friend."],
  ["Change it", "Turn a number up, switch a rule off, or write cards and rules of your own."],
  ["Test it", "Bots play hundreds of games, and tell you what your change did."],
  ["Take it away", "Print the cards, pass the rules on, or download it for boardgameBuilder."],
];

export function Start() {
  const yours = useYourGames();
  const [pasting, setPasting] = useState(false);
  const newGame = () => attempt(async () => begin(/** @type {Project} */ (await fixed("new-game")), "rules"));
  return html`
    <div class="page start">
      <section class="start-welcome">
        <div>
          <h1>Design a card game</h1>
          <p>Its rules are a short text that you can change. Cardwright deals the cards, keeps to the rules and plays against you.</p>
          <div class="row">
            <button class="primary" onClick=${newGame}><${Icon} name="plus" />New game</button>
            <${FileButton} onFiles=${openFiles}><${Icon} name="open" />Open a file<//>
            <button onClick=${() => setPasting(true)}>Paste cards, rules or a link</button>
          </div>
          <p class="muted small">
            Or drop in a rules file, a card list from a spreadsheet, a save or any boardgameBuilder file.
          </p>
          <div class="row start-learn">
            <button class="link" onClick=${() => showHelp("designers")}>New to this? Start here</button>
            <button class="link" onClick=${() => showHelp("language")}>Language reference</button>
          </div>
        </div>
        <ol class="start-steps">
          ${STEPS.map(([name, about]) => html`<li><strong>${name}</strong><span>${about}</span></li>`)}
        </ol>
      </section>
      <${YourGames} ...${yours} />
      <${Gallery} />
      ${pasting && html`<${Paste} onClose=${() => setPasting(false)} />`}
    </div>
  `;
}

/** @param {{ onClose: () => void }} props */
function Paste({ onClose }) {
  const [text, setText] = useState("");
  return html`
    <${Dialog} title="Paste cards, rules or a link" onClose=${onClose}>
      <div class="stack">
        <label class="start-paste">
          Cells from a spreadsheet with their headings, the text of a game, or a link from boardgameBuilder or Cardwright
          <textarea rows="6" spellcheck=${false} onInput=${(/** @type {Event} */ event) => setText(valueOf(event))} />
        </label>
        <div class="row end">
          <button class="primary" disabled=${!text.trim()} onClick=${() => (onClose(), openText(text))}>Open it</button>
        </div>
      </div>
    <//>
  `;
}
