// Printing the game, to play it at a real table.
/** @import { Project } from "../core/types.js" */
/** @import { Refusal } from "../core/errors.js" */
/** @import { PrintChoices, Printed } from "./types.js" */
import { html, signal, useEffect, useState } from "../vendor/vendor.js";
import { addPictures, named, pictures, picturesOf } from "../cards/pictures.js";
import { asRefusal } from "../core/errors.js";
import { isSite } from "../core/home.js";
import { call } from "../core/python.js";
import {
  FileButton,
  Mistakes,
  Problem,
  Tick,
  attempt,
  capital,
  download,
  notify,
  useAnswer,
  valueOf,
} from "../core/ui.js";
import { original } from "../core/work.js";
import { print, putAway } from "./paper.js";
import { Way } from "./parts.js";

const PARTS = { cards: "Cards", reference: "Reference cards", rulebook: "Rulebook", playtest: "Playtest sheet" };
const MOST_SHOWN = 8; // warnings

const chosen = signal({
  size: "poker",
  paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
  parts: Object.keys(PARTS),
  backs: false,
  bleed: false,
  changed: false,
});

/** @param {Partial<typeof chosen.value>} change */
const choose = (change) => (chosen.value = { ...chosen.value, ...change });

/** @param {{ project: Project }} props */
export function Printing({ project }) {
  const versions = { project, original: original.value };
  const { value: choices, error } = useAnswer(
    () => /** @type {Promise<PrintChoices>} */ (call("printing.choices", versions)),
    Object.values(versions),
  );
  const [outcome, setOutcome] = useState(/** @type {{ made?: Printed, error?: Refusal, busy?: true }} */ ({}));
  useEffect(() => () => putAway(), []);
  useEffect(() => setOutcome({}), [project, chosen.value]);
  const changed = chosen.value.changed && Boolean(choices?.earlier);

  /** @param {boolean} as_file */
  const make = async (as_file) => {
    if (outcome.busy) return;
    setOutcome({ busy: true });
    try {
      const held = await picturesOf(project);
      const parts = changed ? ["cards"] : chosen.value.parts;
      /** @type {Printed} */
      const made = await call("printing.pages", {
        ...versions,
        ...chosen.value,
        parts,
        changed,
        pictures: held,
        as_file,
      });
      setOutcome({ made });
      if (!made.summary) return;
      if (made.text) download(project.main.replace(/\.[^.]*$/, ".html"), made.text, "text/html");
      else if (made.style && made.body) print(made.style, made.body);
    } catch (error) {
      setOutcome({ error: asRefusal(error) });
    }
  };

  const { made, busy } = outcome;
  return html`
    <${Way} title="Print it" lead="Cards to cut out and all that goes with them, to play at a real table.">
      ${
        error
          ? html`<p class="muted">${error.diagnostics.length ? "It can be printed once the mistakes are mended." : error.message}</p>`
          : html`
            ${choices && html`<${Options} choices=${choices} changed=${changed} />`}
            ${isSite && named.value.length > 0 && html`<${PictureChooser} />`}
            <div class="row">
              <button class="primary" aria-disabled=${Boolean(busy)} onClick=${() => make(false)}>Print</button>
              <button aria-disabled=${Boolean(busy)} onClick=${() => make(true)}>Download to print later</button>
            </div>
            <p class="muted small" role="status">
              ${busy ? "Laying it out…" : made && (made.summary ? `${capital(made.summary)}. ` : "There is nothing of that kind to print. ")}
              ${made && made.withdrawn.length > 0 && `Take out of the old deck: ${made.withdrawn.join(", ")}. `}
              ${!busy && "In the print dialog, choose 100% and not “fit to page”. It can also save a PDF."}
            </p>
            <${Mistakes} diagnostics=${made?.diagnostics.slice(0, MOST_SHOWN) ?? []} />
            ${made && made.diagnostics.length > MOST_SHOWN && html`<p class="muted small">And ${made.diagnostics.length - MOST_SHOWN} more.</p>`}
            <${Problem} error=${outcome.error ?? null} />
          `
      }
    <//>
  `;
}

/** @param {{ choices: PrintChoices, changed: boolean }} props */
function Options({ choices, changed }) {
  const { size, paper, parts, backs, bleed } = chosen.value;
  /** @param {"size" | "paper"} name */
  const picked = (name) => (/** @type {Event} */ event) => choose({ [name]: valueOf(event) });
  /** @param {string} part */
  const ticked = (part) => (/** @type {boolean} */ on) =>
    choose({ parts: on ? [...parts, part] : parts.filter((each) => each !== part) });
  const offered = Object.entries(PARTS).filter(([part]) => part !== "cards" || choices.has_cards);
  return html`
    <div class="export-ticks" role="group" aria-label="What to print">
      ${offered.map(
        ([part, label]) =>
          html`<${Tick} on=${changed ? part === "cards" : parts.includes(part)} set=${ticked(part)} disabled=${changed}>${label}<//>`,
      )}
    </div>
    <div class="row">
      <select aria-label="Card size" value=${size} onChange=${picked("size")}>
        ${Object.entries(choices.sizes).map(
          ([name, [width, height]]) => html`<option value=${name}>${capital(name)}, ${width} × ${height} mm</option>`,
        )}
      </select>
      <select aria-label="Paper" value=${paper} onChange=${picked("paper")}>
        ${choices.papers.map((name) => html`<option value=${name}>${capital(name)} paper</option>`)}
      </select>
    </div>
    ${
      choices.has_cards &&
      html`<div class="export-ticks export-extras">
        <${Tick} on=${backs} set=${(/** @type {boolean} */ on) => choose({ backs: on })}>Backs, for printing on both sides<//>
        <${Tick} on=${bleed} set=${(/** @type {boolean} */ on) => choose({ bleed: on })}>Bleed round each card, for a print shop<//>
        ${
          choices.earlier &&
          html`<${Tick} on=${changed} set=${(/** @type {boolean} */ on) => choose({ changed: on })}>
            ${`Only the cards that differ from ${choices.earlier}`}
          <//>`
        }
      </div>`
    }
  `;
}

function PictureChooser() {
  const held = named.value.filter((path) => pictures.value.get(path)?.address).length;
  /** @param {File[]} files */
  const add = (files) => attempt(async () => (await addPictures(files)) || notify("No card names any of those files."));
  return html`
    <div class="row">
      <${FileButton} accept="image/*" onFiles=${add}>Add the cards' pictures<//>
      <span class="muted small" role="status">${held} of ${named.value.length} added</span>
    </div>
  `;
}
