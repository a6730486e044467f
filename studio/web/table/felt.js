// The table top: the other players above, what is shared in the middle, and the viewer below.
/** @import { Area, Entry, Faces, Gauge, Player, Showing } from "./types.js" */
import { Die } from "../cards/die.js";
import { html } from "../vendor/vendor.js";
import { picking, tap } from "./picking.js";
import { Piles, PileView } from "./piles.js";

const STATES = { "": "", deciding: "to play", out: "out", away: "sitting out", won: "winner" };

/** @param {{ shown: Showing }} props */
export function Felt({ shown: { scene, faces, moves, log } }) {
  const { near, far, middle, teams, dice } = scene;
  const laid = near?.area.piles.filter((pile) => pile.shape !== "hand") ?? [];
  const crowd = far.length > 4 ? "many" : far.length > 1 ? "some" : "one";
  const areas = [middle, ...teams, ...far.map((player) => player.area)];
  const inRows = [...laid, ...areas.flatMap((area) => area.piles)].filter((pile) => pile.row);
  const across = Math.max(1, ...inRows.map(({ row }) => (row?.is_grid ? row.across : 1)));
  return html`
    <div class="table-felt" role="region" aria-label="The table" tabindex="0" data-rows=${inRows.length > 0} style=${{ "--across": across }}>
      <div class="table-far" data-crowd=${crowd}>
        ${far.map((player) => html`<${Seat} player=${player} faces=${faces} crowded=${far.length > 1} last=${log.at(-1)} />`)}
      </div>
      <div class="table-middle">
        <div class="table-piles">
          <${Piles} piles=${middle.piles} faces=${faces} />
          ${dice.length > 0 && html`<div class="table-dice" key=${moves}>${dice.map((face) => html`<${Die} face=${face} />`)}</div>`}
        </div>
        <${Gauges} gauges=${middle.gauges} />
        ${
          teams.length > 0 &&
          html`<div class="table-teams">${teams.map((team, at) => html`<${Team} team=${team} at=${at} faces=${faces} />`)}</div>`
        }
      </div>
      <div class="table-piles table-laid"><${Piles} piles=${laid} faces=${faces} /></div>
    </div>
  `;
}

/** The viewer's name, scores and hand, which stay in sight. @param {{ shown: Showing }} props */
export function Near({ shown: { scene, faces } }) {
  const { near } = scene;
  if (!near) return null;
  const hands = near.area.piles.filter((pile) => pile.shape === "hand");
  return html`
    <div class="table-near" data-seat=${near.seat} data-state=${near.state} role="group" aria-label="Your side">
      <${Plate} player=${near} />
      <div class="table-piles" data-several=${hands.length > 1}>
        ${hands.map((pile) => html`<${PileView} pile=${pile} faces=${faces} />`)}
      </div>
    </div>
  `;
}

/** @param {{ player: Player, faces: Faces, crowded: boolean, last?: Entry }} props */
function Seat({ player, faces, crowded, last }) {
  const { area, seat, state } = player;
  const piles = area.piles.filter((pile) => pile.count > 0 || pile.row || !crowded || pile.shape === "hand");
  piles.sort((one, other) => Number(other.shape === "hand") - Number(one.shape === "hand"));
  return html`
    <div class="table-seat" data-seat=${seat} data-state=${state} role="group" aria-label=${area.name}>
      <${Plate} player=${player} />
      ${last?.seat === seat && html`<span key=${last.number} class="table-said" aria-hidden="true">${last.line}</span>`}
      ${piles.length > 0 && html`<div class="table-piles"><${Piles} piles=${piles} faces=${faces} /></div>`}
    </div>
  `;
}

/** A player can be clicked while a move is waiting for its target. @param {{ player: Player }} props */
function Plate({ player: { area, spot, state, team, is_person } }) {
  const step = picking.value?.step;
  const lit = step?.lit[spot];
  const name = html`
    <span class="table-avatar" data-team=${team === null ? undefined : team % 4} aria-hidden="true">
      ${is_person ? [...area.name][0] : html`<${BotHead} />`}
    </span>
    <bdi>${area.name}</bdi>
    ${state && html`<small>${STATES[state]}</small>`}
  `;
  return html`
    <div class="table-plate">
      ${
        lit || step?.starts.length
          ? html`<button
            class="table-name"
            data-lit=${Boolean(lit)}
            title=${lit?.label}
            onClick=${() => tap({ spot, copy: 0 })}
          >
            ${name}${lit && html`<span class="unseen"> (lit)</span>`}</button>`
          : html`<span class="table-name">${name}</span>`
      }
      <${Gauges} gauges=${area.gauges} />
    </div>
  `;
}

function BotHead() {
  return html`<svg viewBox="0 0 16 16">
    <path fill-rule="evenodd" d="M7.3 1.5h1.4V4H12a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2h3.3zM4.5 7v2.5h2V7zm5 0v2.5h2V7z" />
  </svg>`;
}

/** @param {{ team: Area, at: number, faces: Faces }} props */
function Team({ team, at, faces }) {
  return html`
    <div class="table-team" data-team=${at % 4} role="group" aria-label="Team: ${team.name}">
      <div class="table-plate"><bdi>${team.name}</bdi><${Gauges} gauges=${team.gauges} /></div>
      <${Piles} piles=${team.piles} faces=${faces} />
    </div>
  `;
}

/** @param {{ gauges: Gauge[] }} props */
function Gauges({ gauges }) {
  if (!gauges.length) return null;
  const drawn = gauges.map(({ name, words, goal }) => {
    const share = goal && Math.max(0, Math.min(1, Number(words) / Number(goal) || 0));
    return html`
      <li style=${goal ? { "--share": share } : {}} data-goal=${Boolean(goal)}>
        <bdi>${name}</bdi> <b key=${words}>${words}</b>${goal && html`<span> of ${goal}</span>`}
      </li>
    `;
  });
  return html`<ul class="table-gauges">${drawn}</ul>`;
}
