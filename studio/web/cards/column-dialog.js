// Adding a column, or renaming or removing one.
/** @import { Column, Sheet } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { Refusal } from "../core/python.js";
import { Dialog, Problem, valueOf } from "../core/ui.js";
import { showCell } from "./actions.js";
import { change, emptyColumns, read } from "./sheets.js";

/** Without a column, it adds one. @param {{ sheet: Sheet, column: Column | null, onClose: () => void }} props */
export function ColumnDialog({ sheet, column, onClose }) {
  const [heading, setHeading] = useState(column?.heading ?? "");
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const [isBusy, setBusy] = useState(false);
  const written = read.value?.sheets.find(({ id }) => id === sheet.id)?.columns;
  const isWritten = written?.some(({ id }) => id === column?.id);

  const forget = () => (emptyColumns.value = emptyColumns.peek().filter(({ id }) => id !== column?.id));

  /** @param {string} op @param {Record<string, unknown>} args */
  async function make(op, args) {
    if (isBusy) return;
    setBusy(true);
    const outcome = await change({ op, sheet: sheet.id, rows: [], args: () => args });
    setBusy(false);
    if (outcome instanceof Refusal) return setError(outcome);
    forget();
    if (outcome.column && sheet.kind === "rules") {
      const others = emptyColumns.peek().filter(({ id }) => id !== outcome.column);
      emptyColumns.value = [...others, { id: outcome.column, heading: heading.trim(), role: null }];
    }
    onClose();
    const first = outcome.sheets.find(({ id }) => id === sheet.id)?.rows[0];
    showCell({ sheet: sheet.id, row: first?.id ?? null, column: outcome.column });
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    void (isWritten ? make("rename_column", { column: column?.id, heading }) : make("add_column", { heading }));
  }

  const remove = () => (isWritten ? make("remove_column", { column: column?.id }) : (forget(), onClose()));

  return html`
    <${Dialog} title=${column ? `The column ${column.heading}` : "Add a column"} onClose=${onClose}>
      <form class="stack" onSubmit=${submit}>
        <label class="cards-field">
          Heading
          <input
            autofocus
            required
            dir="auto"
            value=${heading}
            onInput=${(/** @type {Event} */ event) => setHeading(valueOf(event))}
          />
          <span class="muted small">
            ${column ? "Rules that use this column follow its new heading." : "It can hold numbers, as Cost does, or words, as Colour does."}
          </span>
        </label>
        <${Problem} error=${error} />
        <div class="row end">
          ${column && html`<button type="button" onClick=${remove}>Remove the column</button>`}
          <button class="primary" aria-disabled=${isBusy}>${column ? "Rename" : "Add"}</button>
        </div>
      </form>
    <//>
  `;
}
