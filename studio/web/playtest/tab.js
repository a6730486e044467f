// The Playtest tab: playtests, or the search for better numbers.
import { html } from "../vendor/vendor.js";
import { Balance } from "../balance/panel.js";
import { balancing } from "../balance/searches.js";
import { Playtests } from "./panel.js";

export function Panel() {
  const on = balancing.value;
  return html`
    <div class="page lab-switch">
      <div class="switch" role="group" aria-label="What the bots do">
        <button aria-pressed=${!on} onClick=${() => (balancing.value = false)}>Test the game</button>
        <button aria-pressed=${on} onClick=${() => (balancing.value = true)}>Balance its numbers</button>
      </div>
    </div>
    <${on ? Balance : Playtests} />
  `;
}
