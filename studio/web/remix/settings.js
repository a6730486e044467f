// The title, the number of players, and each setting.
/** @import { Controls, Counts, Knob, Setting } from "./types.js" */
import { html } from "../vendor/vendor.js";
import { capital, valueOf } from "../core/ui.js";
import { expected, wish } from "./changes.js";
import { Field, Resets, Stepper, Switch } from "./inputs.js";

/** @typedef {{ entries: string[], reset?: boolean }} Entries */

/** @type {Knob<string>} */
const TITLE = { key: "title", read: ({ card }) => card.title, ask: (title) => ["remix.set_title", { title }] };

/** @type {Knob<Counts>} */
const PLAYERS = {
  key: "players",
  read: ({ card }) => card.players,
  ask: (counts) => ["remix.set_players", { ...counts }],
};

/** @type {(setting: Setting) => Knob<Entries>} */
const knobOf = ({ name, entries }) => ({
  key: `setting ${name}`,
  read: ({ settings }) => ({ entries: settings.find((each) => each.name === name)?.entries ?? entries }),
  ask: (value) => ["remix.set_setting", { name, ...value }],
});

/** @param {{ controls: Controls }} props */
export function Settings({ controls }) {
  return html`
    <div class="remix-knobs">
      <${Title} controls=${controls} />
      <${Players} controls=${controls} />
      ${controls.settings.map((setting) => html`<${OneSetting} key=${setting.name} setting=${setting} controls=${controls} />`)}
    </div>
  `;
}

/** @param {{ controls: Controls }} props */
function Title({ controls }) {
  const [title, first] = [expected(TITLE, controls), controls.card.first_title];
  const set = (/** @type {string} */ text) => wish(TITLE, () => text);
  return html`
    <div class="remix-knob ${title === first ? "" : "changed"}">
      <div class="remix-about">
        <h3><label for="remix-title">Title</label></h3>
        ${title !== first && html`<${Resets} label="the title" now=${title} first=${first} base=${null} words=${String} onReset=${set} />`}
      </div>
      <${Field} id="remix-title" value=${title} onCommit=${set} />
    </div>
  `;
}

/** @param {{ controls: Controls }} props */
function Players({ controls }) {
  const { first_players: first, base_players: base, base_title: baseTitle, most_players: limit } = controls.card;
  const now = expected(PLAYERS, controls);
  const words = (/** @type {Counts} */ { fewest, most }) => (most > fewest ? `${fewest} to ${most}` : `${fewest}`);
  /** @type {(end: keyof Counts, next: (count: number) => number) => void} */
  const move = (end, next) =>
    wish(PLAYERS, (counts) => {
      const count = Math.min(limit, Math.max(1, next(counts[end])));
      return { fewest: Math.min(counts.fewest, count), most: Math.max(counts.most, count), [end]: count };
    });
  /** @type {(end: keyof Counts, label: string) => unknown} */
  const stepper = (end, label) => html`
    <${Stepper}
      label=${label}
      value=${String(now[end])}
      least=${1}
      most=${limit}
      onStep=${(/** @type {number} */ by) => move(end, (count) => count + by)}
      onCommit=${(/** @type {string} */ text) => move(end, (count) => Number.parseInt(text, 10) || count)}
    />
  `;
  const reset = (/** @type {Counts} */ counts) => wish(PLAYERS, () => counts);
  return html`
    <div class="remix-knob ${words(now) === words(base ?? first) ? "" : "changed"}">
      <div class="remix-about">
        <h3>Players</h3>
        <${Resets} label="the players" now=${now} first=${first} base=${base} baseTitle=${baseTitle} words=${words} onReset=${reset} />
      </div>
      <div class="row">${stepper("fewest", "Fewest players")} to ${stepper("most", "Most players")}</div>
    </div>
  `;
}

/** @param {{ setting: Setting, controls: Controls }} props */
function OneSetting({ setting, controls }) {
  const { label, first, base, is_list: isList } = setting;
  const knob = knobOf(setting);
  const { entries } = expected(knob, controls);
  const words = (/** @type {string[]} */ list) => list.join(", ");
  const update = (/** @type {(list: string[]) => string[]} */ next) =>
    wish(knob, (now) => ({ entries: next(now.entries) }));
  const reset = (/** @type {string[]} */ list) => wish(knob, () => ({ entries: list, reset: true }));
  const shorten = () => update((list) => (list.length > 1 ? list.slice(0, -1) : list));
  return html`
    <div class="remix-knob ${isList ? "long" : ""} ${words(entries) === words(base ?? first) ? "" : "changed"}">
      <div class="remix-about">
        <h3>${label}</h3>
        <p>${setting.meaning}</p>
        ${setting.remark && html`<p><i>${capital(setting.remark)}</i></p>`}
        <${Resets} label=${label} now=${entries} first=${first} base=${base} baseTitle=${controls.card.base_title} words=${words} onReset=${reset} />
      </div>
      <div class="row">
        ${entries.map(
          (entry, at) => html`
            <${Entry}
              setting=${setting}
              label=${isList ? `${label}, entry ${at + 1}` : label}
              entry=${entry}
              update=${(/** @type {(old: string) => string} */ next) => update((list) => list.map((old, place) => (place === at ? next(old) : old)))}
            />
          `,
        )}
        ${
          isList &&
          html`
          <span class="row small remix-length">
            <button type="button" class="link" aria-label="${label}: add an entry" onClick=${() => update((list) => [...list, ...list.slice(-1)])}>Add an entry</button>
            <button type="button" class="link" aria-label="${label}: remove the last" aria-disabled=${entries.length < 2 || undefined} onClick=${shorten}>Remove the last</button>
          </span>
        `
        }
      </div>
    </div>
  `;
}

/** @param {{ setting: Setting, label: string, entry: string, update: (next: (old: string) => string) => void }} props */
function Entry({ setting, label, entry, update }) {
  const set = (/** @type {string} */ text) => update(() => text);
  const isOn = (/** @type {string} */ word) => word.toLowerCase() === "true";
  switch (setting.form) {
    case "number": {
      // Stepping stops at 0, unless the setting is one that goes below it.
      const least = [...setting.first, ...setting.entries].some((each) => Number(each) < 0) ? -Infinity : 0;
      /** @param {number} by */
      const step = (by) =>
        update((old) => (Number.isInteger(Number(old)) ? String(Math.max(least, Number(old) + by)) : old));
      return html`<${Stepper} label=${label} value=${entry} least=${least} onStep=${step} onCommit=${set} />`;
    }
    case "switch":
      return html`<${Switch} aria-label=${label} on=${isOn(entry)} onFlip=${() => update((old) => String(!isOn(old)))} />`;
    case "choice":
      return html`
        <select aria-label=${label} value=${entry} onChange=${(/** @type {Event} */ event) => set(valueOf(event))}>
          ${setting.choices.map((choice) => html`<option key=${choice} value=${choice}>${choice}</option>`)}
        </select>
      `;
    case "text":
      return html`<${Field} class="remix-phrase" aria-label=${label} spellcheck=${false} autocapitalize="off" value=${entry} onCommit=${set} />`;
  }
}
