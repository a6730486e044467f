// All that is known to be wrong with the text: what each check finds, and what the thorough one found.
/** @import { Diagnostic, Project } from "../core/types.js" */
import { computed, html } from "../vendor/vendor.js";
import { showHelp, showLine } from "../core/route.js";
import { Message, messageOf, placeInWords } from "../core/ui.js";
import { checked, project } from "../core/work.js";
import { applyFix } from "./fixes.js";
import { followed } from "./places.js";
import { isBundled, shownFile } from "./state.js";
import { thorough } from "./thorough.js";

/** @typedef {Diagnostic & { project: Project, earlier: boolean }} Finding */

/** Their places are in the text of the latest check. */
export const findings = computed(() => {
  const [check, deep] = [checked.value, thorough.value];
  if (!check) return [];
  const found = check.diagnostics.map((each) => ({ ...each, project: check.project, earlier: false }));
  // What a plain check finds of the text that was checked thoroughly, it finds again or has seen mended.
  const further = (deep?.further ?? []).flatMap((each) => {
    const place = deep && followed(each.place, deep.project, check.project);
    const known = found.some(
      ({ code, place: at }) => code === each.code && at.file === place?.file && at.line === place.line,
    );
    return deep && place && !known
      ? [{ ...each, place, project: deep.project, earlier: deep.project !== check.project }]
      : [];
  });
  return [...found, ...further].sort((one, other) => +(other.severity === "error") - +(one.severity === "error"));
});

/** @param {Finding} found */
export const fixOf = ({ mend }) => (mend && !isBundled(mend.span.file) ? mend : null);

const WORDS = { error: "Mistake", warning: "Warning", note: "Note" };

/** @param {{ found: Finding, afterFix: () => void }} props */
function Row({ found, afterFix }) {
  const { place, severity, code, earlier } = found;
  const fix = fixOf(found);
  const show = () => {
    const [then, now] = [checked.peek()?.project, project.peek()];
    showLine((then && now && followed(place, then, now)) ?? place);
  };
  return html`
    <li class=${severity}>
      <button class="link where" onClick=${show}>
        ${place.file === shownFile.value ? `Line ${place.line}` : placeInWords(place)}
      </button>
      <p>
        <span class="unseen">${WORDS[severity]}: </span><${Message} text=${messageOf(found)} />
        ${earlier && html` <span class="chip">before your last change</span>`}
      </p>
      <span class="remedies">
        ${fix && html`<button class="fix" onClick=${() => (applyFix(fix, found.project), afterFix())}>${fix.title}</button>`}
        <button class="link code" aria-label="Help on ${code}" onClick=${() => showHelp("errors", code)}>${code}</button>
      </span>
    </li>
  `;
}

/** @param {{ afterFix: () => void }} props */
export function Findings({ afterFix }) {
  if (!findings.value.length) return null;
  return html`
    <ul class="findings" aria-label="Mistakes and warnings">
      ${findings.value.map((found) => html`<${Row} found=${found} afterFix=${afterFix} />`)}
    </ul>
  `;
}
