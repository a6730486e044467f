// The whole page.
/** @import { ComponentType } from "preact" */
/** @import { Tab } from "../core/types.js" */
import { html, useEffect, useErrorBoundary, useRef } from "../vendor/vendor.js";
import { Panel as Cards } from "../cards/panel.js";
import { downloadFiles } from "../core/download.js";
import { Notices } from "../core/notices.js";
import { help, route } from "../core/route.js";
import { Problem, Waiting } from "../core/ui.js";
import { project, title, workId } from "../core/work.js";
import { Panel as Export } from "../export/panel.js";
import { Panel as Help } from "../help/panel.js";
import { Panel as Incoming } from "../incoming/panel.js";
import { Panel as Playtest } from "../playtest/tab.js";
import { Panel as Remix } from "../remix/panel.js";
import { Panel as Rules } from "../rules/panel.js";
import { Start } from "../start/start.js";
import { openingFailure } from "../store/opening.js";
import { Panel as Table } from "../table/panel.js";
import { Alerts } from "./alerts.js";
import { DropTarget } from "./drop-target.js";
import { Header, TAB_NAMES } from "./header.js";

/** @type {Record<Tab, ComponentType>} */
const PANELS = { play: Table, remix: Remix, rules: Rules, cards: Cards, playtest: Playtest, export: Export };

export function App() {
  const { kind, tab } = route.value;
  const open = project.value !== null;
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const name = open ? `${title.value} · ${TAB_NAMES[tab]} · Cardwright` : "Cardwright";
  useEffect(() => void (document.title = name), [name]);
  useEffect(() => void main.current?.scrollTo(0, 0), [workId.value, tab]);
  // The button that led here may have gone with the last tab, and the keyboard would start again from the top.
  const arrived = useRef(false);
  useEffect(() => {
    if (arrived.current && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
    arrived.current = true;
  }, [workId.value, tab]);
  const content =
    kind === "start"
      ? html`<${Guarded} key="start" part=${Start} />`
      : open
        ? html`<${Guarded} key="${workId.value} ${tab}" part=${PANELS[tab]} />`
        : html`<${Opening} />`;
  return html`
    <${Header} skip=${() => main.current?.focus()} />
    <${Alerts} />
    <div class="shell-body">
      <main ref=${main} tabindex="-1" aria-label=${open ? TAB_NAMES[tab] : "Start"}>${content}</main>
      ${help.value && html`<${HelpDrawer} />`}
    </div>
    <${Incoming} />
    <${DropTarget} />
    <${Notices} />
  `;
}

function Opening() {
  if (!openingFailure.value) return html`<h1 class="unseen">Opening a game</h1><${Waiting}>Opening the game…<//>`;
  return html`
    <div class="page">
      <h1>This game did not open</h1>
      <${Problem} error=${openingFailure.value}><a class="button" href="#/">Go to the start page</a><//>
    </div>
  `;
}

/**
 * A fault in one part leaves the rest of the page working, and the text within reach.
 * @param {{ part: ComponentType }} props
 */
function Guarded({ part }) {
  const [error, again] = useErrorBoundary((caught) => console.error(caught));
  if (!error) return html`<${part} />`;
  const text = project.value;
  return html`
    <div class="page">
      <div class="box error" role="alert">
        <p>This part of Cardwright went wrong (${String(error)}). Your text is safe.</p>
        <div class="row">
          <button onClick=${again}>Try again</button>
          ${text && html`<button onClick=${() => downloadFiles(text)}>Download the rules</button>`}
        </div>
      </div>
    </div>
  `;
}

function HelpDrawer() {
  const drawer = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const from = document.activeElement;
    drawer.current?.focus();
    return () => void (from instanceof HTMLElement && from.focus());
  }, []);
  const shut = () => (help.value = null);
  return html`
    <aside
      ref=${drawer}
      class="shell-help"
      aria-label="Help"
      tabindex="-1"
      onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && shut()}
    >
      <button class="quiet icon close" aria-label="Close help" onClick=${shut}>×</button>
      <${Guarded} part=${Help} />
    </aside>
  `;
}
