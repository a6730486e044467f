// The lines in which two versions of a game differ.
/** @import { Project } from "../core/types.js" */
import { diffLines, html, useMemo } from "../vendor/vendor.js";
import { isWorkbook } from "../core/download.js";

const MOST_LINES = 200;
const LONGEST_LINE = 300;

/**
 * @param {string} name
 * @param {string} from
 * @param {string} to
 * @returns {{ added: boolean, line: string }[]}
 */
function differing(name, from, to) {
  const parts = isWorkbook(name) ? undefined : diffLines(from, to, { maxEditLength: 1000 });
  if (!parts) return [{ added: true, line: "(too different to show line by line)" }];
  const changed = parts.filter(({ added, removed }) => added || removed);
  return changed.flatMap(({ added, value }) =>
    value
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => ({ added, line })),
  );
}

/** @param {{ from: Project, to: Project, labels: [string, string] }} props */
export function Changes({ from, to, labels }) {
  const files = useMemo(() => {
    const other = { ...to.files, [from.main]: to.files[to.main] };
    if (to.main !== from.main) delete other[to.main];
    const names = Object.keys({ ...from.files, ...other }).filter((name) => from.files[name] !== other[name]);
    return names.map((name) => ({ name, lines: differing(name, from.files[name] ?? "", other[name] ?? "") }));
  }, [from, to]);
  if (!files.length) return html`<p class="muted">It is the same as what you have now.</p>`;
  return html`
    <p class="shell-legend small"><span class="removed">− ${labels[0]}</span> <span class="added">+ ${labels[1]}</span></p>
    <div class="shell-changes" role="group" aria-label="What differs" tabindex="0">
      ${files.map(
        ({ name, lines }) => html`
          <strong>${name}</strong>
          ${lines.slice(0, MOST_LINES).map(
            ({ added, line }) => html`
              <div class=${added ? "added" : "removed"}>${added ? "+" : "−"} ${line.slice(0, LONGEST_LINE)}</div>
            `,
          )}
          ${lines.length > MOST_LINES && html`<div>and ${lines.length - MOST_LINES} more lines</div>`}
        `,
      )}
    </div>
  `;
}
