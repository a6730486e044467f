// Above a file that comes with Cardwright: what it is, and a way to change the part that the cursor is in.
/** @import { Copied, Inherited } from "./types.js" */
import { html } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { showLine } from "../core/route.js";
import { attempt, notify, useAnswer } from "../core/ui.js";
import { edit, project } from "../core/work.js";
import { lineEndOf, linesOf } from "./places.js";
import { cursorLine } from "./state.js";

/**
 * @param {string} file
 * @param {Inherited} part
 */
async function takeOver(file, { name, first }) {
  const game = project.peek();
  if (!game) return;
  /** @type {Copied} */
  const { text, line } = await call("rules.take_over", { project: game, file, line: first });
  if (project.peek() !== game) return;
  edit({ [game.main]: linesOf(text).join(lineEndOf(game.files[game.main])) }, `copying “${name}”`);
  showLine({ file: game.main, line, column: 1, end: 1, cell: "" });
  notify(`“${name}” is now in your file. Your version replaces the original.`);
}

/** @param {{ file: string }} props */
export function BaseBar({ file }) {
  const game = project.value;
  const parts = useAnswer(
    () => /** @type {Promise<Inherited[]>} */ (call("rules.inherited", { project: game, file })),
    [game, file],
  );
  const line = cursorLine.value;
  const part = parts.waiting ? undefined : parts.value?.findLast(({ first, last }) => first <= line && line <= last);
  return html`
    <div class="base-bar">
      <p>
        <strong>Read only.</strong>${" "}
        ${part ? `To change “${part.name}”, copy it into your game.` : "Click in a rule or a setting to make it your own."}
      </p>
      ${part && html`<button class="primary" onClick=${() => attempt(() => takeOver(file, part))}>Change this ${part.what}</button>`}
    </div>
  `;
}
