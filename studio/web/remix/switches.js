// The rules, by block, each with its switch.
/** @import { Controls, Knob, RuleSwitch } from "./types.js" */
import { html, useId } from "../vendor/vendor.js";
import { expected, wish } from "./changes.js";
import { Switch } from "./inputs.js";

/** @param {{ controls: Controls }} props */
export function Switches({ controls }) {
  return html`
    <div class="remix-sections">
      ${controls.sections.map(
        ({ title, block, switches }) => html`
          <div key="${title}/${block}" class="box">
            <h3>${title} ${block && block.toLowerCase() !== title.toLowerCase() && html`<span class="chip">${block}</span>`}</h3>
            <ul>
              ${switches.map((rule) => html`<${Rule} key=${rule.title} rule=${rule} controls=${controls} />`)}
            </ul>
          </div>
        `,
      )}
    </div>
  `;
}

/** @param {{ rule: RuleSwitch, controls: Controls }} props */
function Rule({ rule: { title, says, on: was }, controls }) {
  const id = useId();
  /** @type {Knob<boolean>} */
  const knob = {
    key: `rule ${title}`,
    read: ({ sections }) => sections.flatMap((each) => each.switches).find((each) => each.title === title)?.on ?? was,
    ask: (on) => ["remix.switch_rule", { title, on }],
  };
  const on = expected(knob, controls);
  // A second click means "as I see it now, the other way", even if the first comes to be refused.
  const flip = () => {
    const wanted = !expected(knob, controls);
    wish(knob, () => wanted);
  };
  return html`
    <li class=${on ? "" : "off"}>
      <${Switch} id=${id} aria-describedby="${id}-says" on=${on} onFlip=${flip} />
      <div>
        <label for=${id}>${title}</label>
        <p id="${id}-says">${says}</p>
      </div>
    </li>
  `;
}
