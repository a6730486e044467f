// A sheet as a grid of cells. The grid itself holds the keyboard, and only the rows near the window are drawn.
/** @import { Column, Mistake, Row, Sheet } from "./types.js" */
import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/vendor.js";
import { redo, undo } from "../core/work.js";
import { canChange, commit, draft, isLeftOut, paste, setCell, wantsFocus } from "./actions.js";
import { CellEditor } from "./cell-editor.js";
import { cursor, idle, jobs } from "./sheets.js";

const [ABOVE, BELOW] = [15, 55]; // rows that are drawn, from the first in the window
const PAGE = 10;
const HEADINGS = -1; // the number of their row
const ACTIVE = "cards-active-cell";

/**
 * @param {{ sheet: Sheet, rows: Row[], y: number, x: number, mistakes: Mistake[], onHeading: (column: Column) => void }} props
 * `rows` are those that the search has left, and `y` and `x` are the cursor's place among them.
 */
export function Grid({ sheet, rows, y, x, mistakes, onHeading }) {
  const { columns } = sheet;
  const grid = useRef(/** @type {HTMLTableElement | null} */ (null));
  const escaped = useRef(false);
  const [top, setTop] = useState(0);
  const value = rows[y]?.cells[x] ?? "";

  /** @param {number} down @param {number} across */
  const cellAt = (down, across) => ({
    sheet: sheet.id,
    row: rows[down]?.id ?? null,
    column: columns[across]?.id ?? null,
  });

  /** @param {number} down @param {number} across */
  function goTo(down, across) {
    commit();
    cursor.value = cellAt(clamp(down, HEADINGS, rows.length - 1), clamp(across, 0, columns.length - 1));
    grid.current?.focus({ preventScroll: true });
  }

  /** Says whether there was a cell to go to. @param {number} step */
  function tab(step) {
    const next = (y + 1) * columns.length + x + step;
    if (next < 0 || next >= (rows.length + 1) * columns.length) return false;
    goTo(Math.floor(next / columns.length) - 1, next % columns.length);
    return true;
  }

  /** @param {string} [typed] */
  function open(typed) {
    if (!columns[x] || !canChange(sheet)) return;
    if (y === HEADINGS) return onHeading(columns[x]);
    cursor.value = cellAt(y, x);
    draft.value = { text: typed ?? value, replaces: typed !== undefined };
  }

  /** @param {string} text */
  function pasteHere(text) {
    if (!text || !canChange(sheet)) return;
    paste(
      sheet,
      text,
      rows.slice(Math.max(y, 0)),
      columns.slice(x).map(({ id }) => id),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.target !== grid.current || event.key === "Shift") return;
    const { key, shiftKey } = event;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const [far, leaves] = [isCommand ? Infinity : 1, escaped.current];
    /** @type {Record<string, [number, number]>} */
    const moves = {
      ArrowUp: [isCommand ? 0 : y - 1, x],
      ArrowDown: [y + far, x],
      ArrowLeft: [y, x - far],
      ArrowRight: [y, x + far],
      PageUp: [Math.max(0, y - PAGE), x],
      PageDown: [y + PAGE, x],
      Home: [isCommand ? 0 : y, 0],
      End: [isCommand ? Infinity : y, Infinity],
    };
    escaped.current = key === "Escape";
    if (key in moves && !event.altKey) goTo(...moves[key]);
    else if (key === "Tab") {
      if (leaves || !tab(shiftKey ? -1 : 1)) return;
    } else if (key === "Enter" || key === "F2") open();
    else if (key === "Delete" || key === "Backspace") {
      if (canChange(sheet)) setCell(cellAt(y, x), "");
    } else if (isCommand && /^[zy]$/i.test(key) && jobs.peek().length) {
      void idle().then(key === "z" && !shiftKey ? undo : redo); // after the changes that came before it
    } else if ([...key].length === 1 && !isCommand) open(key);
    else if (key === "Dead" || key === "Process") return open("");
    else return;
    event.preventDefault();
  }

  // Browsers send these to the page, and not to whatever has the focus, unless that is a text field.
  useLayoutEffect(() => {
    /** @param {ClipboardEvent} event */
    const onClipboard = (event) => {
      if (document.activeElement !== grid.current) return;
      event.preventDefault();
      if (event.type === "paste") pasteHere(event.clipboardData?.getData("text/plain") ?? "");
      else
        event.clipboardData?.setData("text/plain", value.includes("\n") ? `"${value.replaceAll('"', '""')}"` : value);
    };
    for (const type of /** @type {const} */ (["copy", "paste"])) document.addEventListener(type, onClipboard);
    return () => {
      for (const type of /** @type {const} */ (["copy", "paste"])) document.removeEventListener(type, onClipboard);
    };
  });

  function keepInSight() {
    if (!grid.current?.contains(document.activeElement)) return;
    document.getElementById(ACTIVE)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // A message above or below takes some of the grid's room.
  useEffect(() => {
    const observer = new ResizeObserver(keepInSight);
    if (grid.current?.parentElement) observer.observe(grid.current.parentElement);
    return () => observer.disconnect();
  }, []);

  const isWanted = wantsFocus.value;
  useLayoutEffect(() => {
    if (isWanted && !draft.peek()) grid.current?.focus({ preventScroll: true });
    wantsFocus.value = false;
    keepInSight();
  }, [isWanted, y, x]);
  useEffect(() => commit, []);

  const widths = columns.map((_, at) => widthOf(sheet, at));
  const marks = new Map(
    mistakes.toReversed().map(({ cell, diagnostic }) => [`${cell?.row} ${cell?.column}`, diagnostic]),
  );

  /** What headings and cells have in common. @param {number} down @param {number} across */
  function attributes(down, across) {
    const [row, isActive] = [rows[down]?.id ?? null, down === y && across === x];
    const mark = marks.get(`${row} ${columns[across].id}`) ?? (across === 0 ? marks.get(`${row} null`) : undefined);
    return {
      id: isActive ? ACTIVE : undefined,
      class: `${widths[across]} ${mark ? `marked ${mark.severity}` : ""}`,
      "aria-selected": isActive,
      "aria-invalid": mark?.severity === "error" || undefined,
      title: mark?.problem,
      onClick: () => {
        if (down === HEADINGS) {
          goTo(down, across);
          if (canChange(sheet)) onHeading(columns[across]);
        } else if (!isActive) goTo(down, across);
        else if (!draft.peek()) open();
      },
    };
  }

  const editor = html`<${CellEditor}
    label="${columns[x]?.heading} of ${rows[y]?.name || "this row"}"
    isText=${columns[x]?.role === "text"}
    onLeave=${(/** @type {number} */ down, /** @type {number} */ across) => (across && tab(across)) || goTo(Math.max(0, y + down), x)}
    onBlock=${pasteHere}
  />`;

  const drawn = rows.map((_, at) => at).filter((at) => at === y || (at >= top - ABOVE && at < top + BELOW));
  /** @param {number} count */
  const gap = (count) =>
    count > 0 &&
    html`<tr class="cards-gap" aria-hidden="true" style=${{ "--rows": count }}><td colspan=${columns.length}></td></tr>`;

  /** @param {Event & { currentTarget: HTMLElement }} event */
  function onScroll({ currentTarget: frame }) {
    setTop(Math.floor((frame.scrollTop / frame.scrollHeight) * rows.length * 0.2) * 5);
  }

  return html`
    <div class="cards-frame" onScroll=${onScroll}>
      <table
        ref=${grid}
        role="grid"
        tabindex="0"
        aria-label="Cards: ${sheet.title}"
        aria-describedby="cards-keys"
        aria-rowcount=${rows.length + 1}
        aria-readonly=${sheet.kind === "workbook"}
        aria-busy=${jobs.value.length > 0}
        aria-activedescendant=${columns.length ? ACTIVE : undefined}
        onKeyDown=${onKey}
      >
        <thead>
          <tr aria-rowindex="1">
            ${columns.map(({ heading }, at) => html`<th scope="col" ...${attributes(HEADINGS, at)}><span dir="auto">${heading}</span></th>`)}
          </tr>
        </thead>
        <tbody>
          ${drawn.flatMap((at, place) => [
            gap(at - (drawn[place - 1] ?? -1) - 1),
            html`
              <tr key=${at} aria-rowindex=${at + 2} class=${!rows[at].name || isLeftOut(sheet, rows[at]) ? "muted" : ""}>
                ${columns.map(
                  ({ role }, across) => html`
                    <td role=${role === "name" ? "rowheader" : "gridcell"} ...${attributes(at, across)}>
                      <span dir="auto">${rows[at].cells[across]}</span>
                      ${at === y && across === x && draft.value && editor}
                    </td>
                  `,
                )}
              </tr>
            `,
          ])}
          ${gap(rows.length - 1 - (drawn.at(-1) ?? -1))}
        </tbody>
      </table>
    </div>
  `;
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** By the column's first cells, so that it does not change as rows scroll by. @param {Sheet} sheet @param {number} at */
function widthOf({ columns, rows }, at) {
  const { role } = columns[at];
  if (role === "name" || role === "text") return role;
  const ofCells = Math.max(0, ...rows.slice(0, 60).map(({ cells }) => cells[at]?.length ?? 0));
  const longest = Math.max(columns[at].heading.length - 4, ofCells);
  return longest > 30 ? "text" : ofCells > 4 ? "words" : longest > 4 ? "short words" : "short";
}
