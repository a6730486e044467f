// A report: its findings first, then its tables, and its files.
/** @import { Finding, FirstResults, Link, Result } from "./types.js" */
/** @import { Follow } from "./section.js" */
import { html } from "../vendor/vendor.js";
import { call } from "../core/python.js";
import { isCardList, showLine } from "../core/route.js";
import { download, placeInWords, written } from "../core/ui.js";
import { project } from "../core/work.js";
import { same } from "../store/text.js";
import { ReportHeader, stemOf } from "./parts.js";
import { NAMES } from "./runs.js";
import { SectionView } from "./section.js";

const MOST_LINKS = 7;
/** @type {Partial<Record<string, string>>} */
const TOPICS = {
  interrupted: "Not a full report",
  fault: "A rule fails",
  fails: "A rule fails",
  "mend-first": "Mend it first",
  unfinished: "No end",
  endless: "No end",
  cards: "Cards",
  fairness: "Who wins",
  ties: "Ties",
  skill: "Luck or skill",
  underrated: "What bots miss",
  swing: "Best move",
  length: "Length",
  endings: "Endings",
  experts: "Who played",
  "never-mattered": "Unused rules",
  "always-taken": "Habits",
};
const FILES = /** @type {const} */ ([
  ["html", "Web page", "text/html"],
  ["csv", "Spreadsheet (CSV)", "text/csv"],
  ["json", "Data (JSON)", "application/json"],
]);

/** @param {{ result: Result }} props */
export function Report({ result }) {
  const { report, time } = result;
  const stale = !same(result.project, project.value);
  const stem = `${stemOf(result.project)}-${NAMES[report.kind]}${report.interrupted ? "-unfinished" : ""}`;
  /** @type {Follow} */
  const follow = (link) => void showWhereItIsNow(link, result);
  return html`
    <article class="stack lab-report">
      <${ReportHeader} title="${report.interrupted ? "Unfinished: " : ""}${report.title}" subtitle=${report.subtitle} time=${time} />
      ${
        stale &&
        html`<p class="box warning">
        <strong>Out of date.</strong> The rules have changed since this ${NAMES[report.kind]}. Run it again to test them as they
        are now.
      </p>`
      }
      <section class="box lab-findings">
        <h3>Findings</h3>
        <ul>
          ${report.findings.map((finding) => html`<${FindingView} finding=${finding} follow=${follow} />`)}
        </ul>
        <p class="muted small">${report.caveat} The true figure probably lies inside its interval, and more games make it narrower.</p>
      </section>
      ${report.sections.map((section) => html`<${SectionView} key=${section.key} section=${section} follow=${follow} />`)}
      <section class="box">
        <h3>Download this report</h3>
        <p class="muted small">The spreadsheet and the data are for programs too, so they count from 0: the first player has the number 0 there.</p>
        <div class="row">
          ${FILES.map(
            ([suffix, label, type]) =>
              html`<button onClick=${() => download(`${stem}.${suffix}`, report.files[suffix], type)}>${label}</button>`,
          )}
        </div>
      </section>
    </article>
  `;
}

/** @param {{ first: FirstResults }} props */
export function Early({ first: { games, findings } }) {
  return html`
    <section class="box lab-findings lab-early">
      <h3>First results</h3>
      <p class="muted small">
        From ${written(games)} games between plain bots. Experts play next, and may find otherwise.
      </p>
      <ul>
        ${findings.map(
          (each) => html`<${FindingView} finding=${{ ...each, trouble: false, links: [] }} follow=${() => {}} />`,
        )}
      </ul>
    </section>
  `;
}

/** @param {{ finding: Finding, follow: Follow }} props */
function FindingView({ finding: { topic, text, trouble, links, depends }, follow }) {
  return html`
    <li class=${trouble ? "trouble" : ""}>
      ${TOPICS[topic] && html`<strong>${TOPICS[topic]}${depends && html` <span class="lab-depends">Depends on who plays</span>`}</strong> `}${text}
      ${
        links.length > 0 &&
        html`<span class="lab-links small">
        <span class="muted">Go to</span>
        ${links
          .slice(0, MOST_LINKS)
          .map(
            (link) =>
              html`<button class="link" title=${placeInWords(link.place)} onClick=${() => follow(link)}>${link.label}</button>`,
          )}
      </span>`
      }
    </li>
  `;
}

/**
 * Edits since the report may have moved the line.
 * @param {Link} link
 * @param {Result} result
 */
async function showWhereItIsNow({ place }, result) {
  const [before, after] = [result.project, project.peek()].map((each) => each?.files[place.file]);
  if (before === after || before === undefined || after === undefined || isCardList(place.file)) return showLine(place);
  /** @type {number} */
  const line = await call("playtest.follow", { line: place.line, before, after }).catch(() => place.line);
  showLine({ ...place, line, column: 1, end: 1 });
}
