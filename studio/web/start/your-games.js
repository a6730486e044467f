// The designer's own games, wherever this home keeps them.
/** @import { Refusal } from "../core/errors.js" */
/** @import { Entry } from "../store/types.js" */
import { html, useState } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import { isSite } from "../core/home.js";
import { address } from "../core/route.js";
import { Dialog, attempt, notify, useAnswer } from "../core/ui.js";
import { when } from "../core/when.js";
import { erase, setRemoved } from "../store/browser-shelf.js";
import * as journal from "../store/journal.js";
import { readNote } from "../store/notes.js";
import { shelf } from "../store/shelf.js";

/** @typedef {Entry & { title: string, unsaved: boolean }} Listed */
/** @typedef {{ where: string, games: Listed[], trouble: Refusal | null }} Found */

const FIRST_SHOWN = 8;

/** @returns {Promise<Found>} */
async function find() {
  const where = await shelf.where();
  let trouble = null;
  const stored = await shelf.list().catch((error) => ((trouble = asRefusal(error)), []));
  const unsaved = journal
    .entries(where)
    .map(([, { id, project, time }]) => ({ id, file: project.main, changed: time }));
  const each = new Map([...unsaved, ...stored].map((entry) => [entry.id, entry]));
  const games = await Promise.all(
    [...each.values()].map(async (entry) => {
      const noted = await readNote(entry.id, "title");
      const title = typeof noted === "string" ? noted : entry.file;
      return { ...entry, title, unsaved: unsaved.some(({ id }) => id === entry.id) };
    }),
  );
  return { where, games: games.sort((one, other) => other.changed - one.changed), trouble };
}

export function useYourGames() {
  const [round, setRound] = useState(0);
  return { found: useAnswer(find, [round]).value, refresh: () => setRound((last) => last + 1) };
}

/** @param {{ found: Found | null, refresh: () => void }} props */
export function YourGames({ found, refresh }) {
  const [all, showAll] = useState(false);
  const [erasing, setErasing] = useState(/** @type {Listed | null} */ (null));
  if (!found) return null;
  const kept = found.games.filter((game) => !game.removed);
  const removed = found.games.filter((game) => game.removed);

  /** @type {(game: Listed, removed: boolean) => Promise<unknown>} */
  const put = (game, removed) => attempt(() => setRemoved(game.id, removed).then(refresh));
  /** @param {Listed} game */
  const remove = async (game) => {
    await put(game, true);
    notify(`${game.title} is among your removed games.`, { action: { label: "Undo", run: () => put(game, false) } });
  };

  return html`
    ${
      found.trouble &&
      html`<p class="box warning" role="alert"><strong>Your games cannot be kept here.</strong> ${found.trouble.message} Download what you make before you leave.</p>`
    }
    ${
      found.games.length > 0 &&
      html`
      <section aria-labelledby="your-games">
        <div class="start-heading">
          <h2 id="your-games">Your games</h2>
          <span class="muted small">${isSite ? "Kept in this browser only. Download those that matter." : `In ${found.where}`}</span>
        </div>
        <ul class="start-yours">
          ${kept.slice(0, all ? undefined : FIRST_SHOWN).map(
            (game) => html`
              <li key=${game.id} class="box">
                <a href=${address({ kind: "game", name: game.id, tab: "rules" })}>
                  <strong dir="auto">${game.title}</strong>
                  <span class="muted small">
                    ${[!isSite && game.title !== game.file && game.file, when(game.changed), game.unsaved && "has unsaved changes"].filter(Boolean).join(" · ")}
                  </span>
                </a>
                ${
                  isSite &&
                  !game.unsaved &&
                  html`<button class="quiet icon" aria-label="Remove ${game.title}" title="Remove" onClick=${() => remove(game)}>×</button>`
                }
              </li>
            `,
          )}
        </ul>
        ${!all && kept.length > FIRST_SHOWN && html`<button class="link" onClick=${() => showAll(true)}>Show all ${kept.length}</button>`}
        ${
          removed.length > 0 &&
          html`
          <details class="start-removed">
            <summary>Removed games (${removed.length})</summary>
            ${removed.map(
              (game) => html`
                <div class="row" key=${game.id}>
                  <span>${game.title} <span class="muted small">${when(game.changed)}</span></span>
                  <button aria-label="Bring back ${game.title}" onClick=${() => put(game, false)}>Bring back</button>
                  <button aria-label="Delete ${game.title} for good" onClick=${() => setErasing(game)}>Delete for good</button>
                </div>
              `,
            )}
          </details>
        `
        }
      </section>
    `
    }
    ${
      erasing &&
      html`
      <${Dialog} title="Delete ${erasing.title} for good?" onClose=${() => setErasing(null)}>
        <p>Its earlier versions go with it. This cannot be undone.</p>
        <div class="row end">
          <button onClick=${() => setErasing(null)}>Keep it</button>
          <button onClick=${() => (setErasing(null), attempt(() => erase(erasing.id).then(refresh)))}>Delete it</button>
        </div>
      <//>
    `
    }
  `;
}
