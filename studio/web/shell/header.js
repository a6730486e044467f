// The bar at the top: which game, whether it is kept, the tabs, and what works everywhere.
/** @import { Tab } from "../core/types.js" */
import { effect, html, useState } from "../vendor/vendor.js";
import { isSite } from "../core/home.js";
import { Icon } from "../core/icon.js";
import { notify } from "../core/notices.js";
import { preference } from "../core/preferences.js";
import { TABS, address, help, route, showHelp } from "../core/route.js";
import { checked, project, title } from "../core/work.js";
import { keeper } from "../store/opening.js";
import { redo, redoes, undo, undoes } from "../store/text.js";
import { Versions } from "./versions.js";

/** @type {Record<Tab, string>} */
export const TAB_NAMES = {
  play: "Play",
  remix: "Remix",
  rules: "Rules",
  cards: "Cards",
  playtest: "Playtest",
  export: "Take it away",
};

const theme = preference("theme", "system");
effect(() => void (document.documentElement.dataset.theme = theme.value));

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  theme.value = theme.value === other ? "system" : other;
}

/**
 * It says what it did, since that may be nothing that this tab shows.
 * @param {"undo" | "redo"} way
 */
function stepBack(way) {
  const label = (way === "undo" ? undoes : redoes).peek();
  if ((way === "undo" ? undo : redo)())
    notify(`${way === "undo" ? "Undone" : "Redone"}: ${label}`, { topic: "history" });
}

// The editor and text fields have the keys to themselves, and at the table they would seem to be about a move.
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, [contenteditable], dialog");
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (event.defaultPrevented || typing || route.peek().tab === "play" || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  stepBack(key === "y" || event.shiftKey ? "redo" : "undo");
});

/** @param {{ skip: () => void }} props */
export function Header({ skip }) {
  const open = project.value !== null;
  const [versions, showVersions] = useState(false);
  return html`
    <header class="shell-header ${open ? "in-game" : ""}">
      <button class="shell-skip" onClick=${skip}>Skip to the content</button>
      <a class="shell-home" href="#/" aria-label="Cardwright: the start page" title="All games">
        <img src=${new URL("../icon.svg", import.meta.url).href} alt="" /><span>Cardwright</span>
      </a>
      ${open && html`<div class="shell-title"><h1 dir="auto">${title}</h1><${Kept} /></div><${Tabs} />`}
      <div class="shell-tools">
        ${
          open &&
          html`
          <${Tool} icon="undo" name="Undo edit" detail=${undoes.value} run=${undoes.value && (() => stepBack("undo"))} />
          <${Tool} icon="redo" name="Redo edit" detail=${redoes.value} run=${redoes.value && (() => stepBack("redo"))} />
          <${Tool} icon="versions" name="Earlier versions" run=${() => showVersions(true)} />
        `
        }
        <${Tool} icon="theme" name="Light or dark" run=${switchTheme} />
        <button
          class="quiet shell-ask"
          aria-label="Help"
          aria-expanded=${help.value !== null}
          onClick=${() => (help.value ? (help.value = null) : showHelp())}
        >
          <${Icon} name="help" /><span>Help</span>
        </button>
      </div>
      ${open && versions && html`<${Versions} onClose=${() => showVersions(false)} />`}
    </header>
  `;
}

/** @param {{ icon: string, name: string, detail?: string | null, run: (() => void) | null }} props */
function Tool({ icon, name, detail, run }) {
  const label = detail ? `${name}: ${detail}` : name;
  return html`
    <button class="quiet icon tool-${icon}" aria-label=${label} title=${label} aria-disabled=${!run} onClick=${run}>
      <${Icon} name=${icon} />
    </button>
  `;
}

function Kept() {
  const open = keeper.value;
  if (!open) return null;
  const { status } = open.state.value;
  const words = {
    draft: "Edit it to make it yours",
    saving: "Saving…",
    saved: isSite ? "Saved in this browser" : `Saved in ${open.id}`,
    failed: "Not saved",
    conflict: "Not saved",
  };
  return html`<span class="shell-kept" data-status=${status}>${words[status]}</span>`;
}

function Tabs() {
  const now = route.value;
  const mistakes = checked.value?.diagnostics.filter((each) => each.severity === "error").length ?? 0;
  const count = html`<span class="shell-count" title="Mistakes">${mistakes}<span class="unseen"> to mend</span></span>`;
  return html`
    <nav class="shell-tabs" aria-label="This game">
      ${TABS.map(
        (tab) => html`
          <a href=${address({ ...now, tab })} aria-current=${tab === now.tab ? "page" : undefined}>
            <${Icon} name=${tab} /><span>${TAB_NAMES[tab]}</span>${tab === "rules" && mistakes > 0 && count}
          </a>
        `,
      )}
    </nav>
  `;
}
