// The Rules tab: the text on the left, and the rulebook or the table on the right.
/** @import { EditorView } from "@codemirror/view" */
import { effect, html, signal, useLayoutEffect, useRef } from "../vendor/vendor.js";
import { bundledText } from "../core/python.js";
import { isCardList, wantedPlace } from "../core/route.js";
import { Problem, Waiting, useAnswer } from "../core/ui.js";
import { project } from "../core/work.js";
import { Panel as Table } from "../table/panel.js";
import { BaseBar } from "./base-bar.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { Rulebook } from "./rulebook.js";
import { chosenFile, isBundled, shownFile } from "./state.js";
import { Status, Toolbar } from "./toolbar.js";

const WIDE = 58; // rem, of the tab, which shares the window with Help
const wide = signal(true);

/** @param {HTMLElement} tab */
function watchWidth(tab) {
  const measure = () => {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (tab.offsetWidth) wide.value = tab.offsetWidth >= WIDE * rem;
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(tab);
  measure();
  return () => observer.disconnect();
}

const beside = signal("Rulebook"); // on a wide screen
const alone = signal("Text"); // on a narrow one

effect(() => {
  const file = wantedPlace.value?.file;
  if (!file || isCardList(file)) return;
  chosenFile.value = file;
  alone.value = "Text";
});

/** @param {{ choice: import("@preact/signals").Signal<string>, options: string[], label: string }} props */
const Switch = ({ choice, options, label }) => html`
  <div class="switch view-switch" role="group" aria-label=${label}>
    ${options.map((each) => html`<button aria-pressed=${choice.value === each} onClick=${() => (choice.value = each)}>${each}</button>`)}
  </div>
`;

/** @param {{ file: string, handle: { current: EditorView | null } }} props */
function Bundled({ file, handle }) {
  const { value, error } = useAnswer(() => bundledText(file), [file]);
  if (error) return html`<${Problem} error=${error} />`;
  return value === null
    ? html`<${Waiting} />`
    : html`<${BaseBar} file=${file} /><${Editor} file=${file} text=${value} handle=${handle} />`;
}

/** @param {{ hidden: boolean }} props */
function Writing({ hidden }) {
  const editor = useRef(/** @type {EditorView | null} */ (null));
  const file = shownFile.value;
  return html`
    <section class="writing" aria-label="Text of the rules" hidden=${hidden}>
      <${Toolbar} editor=${editor} />
      ${
        isBundled(file)
          ? html`<${Bundled} key=${file} file=${file} handle=${editor} />`
          : html`<${Editor} key=${file} file=${file} text=${project.value?.files[file] ?? ""} handle=${editor} />`
      }
      <${Status} />
      <${Findings} afterFix=${() => editor.current?.focus()} />
    </section>
  `;
}

export function Panel() {
  const tab = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => (tab.current ? watchWidth(tab.current) : undefined), []);
  const other = wide.value ? beside.value : alone.value;
  return html`
    <div class="rules-tab ${wide.value ? "wide" : "narrow"}" ref=${tab}>
      ${!wide.value && html`<${Switch} choice=${alone} options=${["Text", "Rulebook", "Table"]} label="Show" />`}
      <${Writing} key="writing" hidden=${!wide.value && other !== "Text"} />
      <div class="beside" key="beside" hidden=${other === "Text"}>
        ${wide.value && html`<${Switch} choice=${beside} options=${["Rulebook", "Table"]} label="Beside the text" />`}
        <div class="beside-body" key=${other === "Table"}>${other === "Table" ? html`<${Table} />` : html`<${Rulebook} />`}</div>
      </div>
    </div>
  `;
}
