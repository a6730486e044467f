// The bundled games.
/** @import { Face } from "../cards/types.js" */
/** @import { Project } from "../core/types.js" */
import { html, useState } from "../vendor/vendor.js";
import { CardFace } from "../cards/face.js";
import { fixed } from "../core/python.js";
import { address } from "../core/route.js";
import { Problem, attempt, capital, matcher, useAnswer, valueOf } from "../core/ui.js";
import { begin } from "../core/work.js";

/** @typedef {{ name: string, title: string, tagline: string, time: string, fewest: number, most: number, blocks: string[], faces: Face[] }} Tile */

export function Gallery() {
  const { value: games, error } = useAnswer(() => /** @type {Promise<Tile[]>} */ (fixed("gallery")), []);
  const [sought, setSought] = useState("");
  const matches = matcher(sought);
  const shown = games?.filter(({ title, tagline, blocks }) => matches([title, tagline, ...blocks].join(" ")));
  return html`
    <section aria-labelledby="gallery">
      <div class="start-heading">
        <h2 id="gallery">Games to play and remix</h2>
        <input
          type="search"
          aria-label="Find a game or a mechanic"
          placeholder="Find a game or a mechanic"
          onInput=${(/** @type {Event} */ event) => setSought(valueOf(event))}
        />
      </div>
      <${Problem} error=${error} />
      <p role="status" class="muted">${shown?.length === 0 && "No game has those words."}</p>
      <ul class="start-gallery">
        ${shown?.map((game) => html`<${Game} key=${game.name} ...${game} />`)}
      </ul>
    </section>
  `;
}

/** For a game without cards. */
const DICE = html`
  <svg viewBox="0 0 52 28">
    <g transform="rotate(-12 14 14)"><rect x="4" y="4" width="20" height="20" rx="4" /><path d="M9 9h0m5 5h0m5 5h0" /></g>
    <g transform="rotate(14 38 14)"><rect x="28" y="4" width="20" height="20" rx="4" /><path d="M33 9h0m10 0h0m-5 5h0m-5 5h0m10 0h0" /></g>
  </svg>
`;

/** @param {Tile} game */
function Game({ name, title, tagline, time, fewest, most, blocks, faces }) {
  const remix = async () => begin(/** @type {{ remix: Project }} */ (await fixed(`games/${name}`)).remix, "remix");
  const players = `${fewest === most ? fewest : `${fewest} to ${most}`} player${most > 1 ? "s" : ""}`;
  return html`
    <li class="box">
      <div class="start-art" aria-hidden="true">
        ${faces.length ? faces.map((face) => html`<${CardFace} face=${face} />`) : DICE}
      </div>
      <h3>${title}</h3>
      <p>${capital(tagline)}</p>
      <p class="muted small">${[players, time].filter(Boolean).join(" · ")}</p>
      <p class="start-blocks muted">${blocks.join(", ")}</p>
      <div class="row">
        <a class="button primary" href=${address({ kind: "bundled", name, tab: "play" })} aria-label="Play ${title}">Play</a>
        <button aria-label="Remix ${title}" onClick=${() => attempt(remix)}>Remix</button>
      </div>
    </li>
  `;
}
