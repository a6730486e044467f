// A page of the manual, drawn from its tree.
/** @import { ComponentChildren } from "preact" */
/** @import { Project } from "../core/types.js" */
/** @import { Node } from "./types.js" */
import { h, html } from "../vendor/vendor.js";
import { address, help, showHelp } from "../core/route.js";
import { attempt, notify } from "../core/ui.js";
import { begin } from "../core/work.js";

/** @type {(nodes: Node[]) => ComponentChildren[]} */
export const drawn = (nodes) => nodes.map(draw);

/** @param {Node} node */
function draw(node) {
  if (typeof node === "string") return node;
  if (node.tag === "example") return html`<${Example} ...${node} />`;
  const inside = drawn(node.children);
  switch (node.tag) {
    case "heading": // the page's own title is the h2
      return h(`h${Math.min(node.level + 1, 6)}`, { "data-anchor": node.anchor, tabindex: -1 }, inside);
    case "link":
      return html`<${HelpLink} page=${node.page} anchor=${node.to}>${inside}<//>`;
    case "game":
      return html`<a href=${address({ kind: "bundled", name: node.name, tab: "rules" })} onClick=${makeWay}>${inside}</a>`;
    case "outside":
      return html`<a href=${node.address} target="_blank" rel="noopener noreferrer">${inside}</a>`;
    case "code":
      return html`<code data-anchor=${node.anchor} tabindex=${node.anchor && -1}>${inside}</code>`;
    case "terminal":
      return html`<details class="terminal"><summary>In a terminal</summary>${inside}</details>`;
    case "table":
      return node.columns > 3
        ? html`<div class="sideways" tabindex="0"><table>${inside}</table></div>`
        : html`<table>${inside}</table>`;
    default:
      return h(node.tag, null, inside);
  }
}

/**
 * A link inside the drawer, which leaves the page's address alone.
 * @param {{ page: string, anchor: string, children?: ComponentChildren }} props
 */
export function HelpLink({ page, anchor, children }) {
  /** @param {Event} event */
  const follow = (event) => (event.preventDefault(), showHelp(page, anchor || TOP));
  return html`<a href=${location.hash || "#/"} onClick=${follow}>${children}</a>`;
}

/** The anchor of a page's title. */
export const TOP = "^";

/** On a narrow screen the drawer covers the game. */
function makeWay() {
  if (!document.querySelector("main")?.offsetWidth) help.value = null;
}

/** @param {Project} game */
const open = (game) => attempt(() => begin(game, "rules", { draft: true }).then(makeWay));

/** @param {string} text */
const copy = (text) =>
  navigator.clipboard.writeText(text).then(
    () => notify("Copied."),
    () => notify("The browser would not copy it. Select the text, and copy that."),
  );

/**
 * Lines of rules that go on under their own start, as in the editor: most are longer than the drawer is wide.
 * @param {Parameters<typeof Example>[0]["pieces"]} pieces
 */
function wrapping(pieces) {
  const lines = [/** @type {typeof pieces} */ ([])];
  for (const [text, kind] of pieces) {
    for (const part of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      lines[lines.length - 1].push([part, kind]);
      if (part.endsWith("\n")) lines.push([]);
    }
  }
  return lines.map((line) => {
    const indent = line
      .map(([text]) => text)
      .join("")
      .search(/[^ ]|$/);
    const coloured = line.map(([text, kind]) => (kind ? html`<span class="tok-${kind}">${text}</span>` : text));
    return html`<span class="wrapping" style=${{ "--hang": `${indent + 2}ch` }}>${coloured}</span>`;
  });
}

/** @param {Extract<Node, { tag: "example" }>} props */
function Example({ pieces, opens }) {
  const areRules = pieces.some(([, kind]) => kind);
  return html`
    <div class="example">
      <pre tabindex="0"><code>${areRules ? wrapping(pieces) : pieces.map(([text]) => text)}</code></pre>
      ${
        (opens || areRules) &&
        html`
        <div class="row end">
          ${navigator.clipboard && html`<button class="quiet" onClick=${() => copy(pieces.map(([text]) => text).join(""))}>Copy</button>`}
          ${opens && html`<button onClick=${() => open(opens)}>Open as a new game</button>`}
        </div>
      `
      }
    </div>
  `;
}
