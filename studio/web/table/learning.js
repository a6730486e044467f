// The wait while an expert learns the game.
import { html } from "../vendor/vendor.js";
import { giveUpLearning, learnt } from "./match.js";

export function Learning() {
  const share = learnt.value;
  return html`
    <p class="table-says">It learns each game once, by playing against itself.</p>
    <progress key=${share === null} aria-label="The expert's learning" ...${share === null ? {} : { value: share }} />
    <button onClick=${giveUpLearning}>Cancel, and let the bot play</button>
  `;
}
