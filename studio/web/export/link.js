// A link that holds the whole game.
/** @import { Project } from "../core/types.js" */
/** @import { Link } from "./types.js" */
import { html, useState } from "../vendor/vendor.js";
import { isSite } from "../core/home.js";
import { call } from "../core/python.js";
import { Dialog, Problem, Waiting, notify, useAnswer, written } from "../core/ui.js";
import { checked, title } from "../core/work.js";
import { CopyButton, Way, selectAll } from "./parts.js";

const TITLE = "A link to play";
const NO_LINK =
  "This studio runs on your own computer, where a link would not work for anyone else. Send your rules instead.";

/** @param {{ project: Project }} props */
export function LinkToPlay({ project }) {
  if (!isSite) return html`<${Way} title=${TITLE} lead=${NO_LINK} />`;
  return html`
    <${Way} title=${TITLE} lead="It opens straight into play, on a phone too. The game is inside the link, so nothing is uploaded.">
      <${Made} project=${project} />
    <//>
  `;
}

/** @param {{ project: Project }} props */
function Made({ project }) {
  const page = location.origin + location.pathname;
  const { value, error, waiting } = useAnswer(
    () => /** @type {Promise<Link>} */ (call("link.make", { project, page })),
    [project],
  );
  const [showsCode, showCode] = useState(false);
  if (waiting) return html`<${Waiting}>Making the link…<//>`;
  if (error || !value) return html`<${Problem} error=${error} />`;
  const { address, files, fits_chat, fits_qr } = value;
  return html`
    <input class="export-link" aria-label="The link" readonly value=${address} onFocus=${selectAll} />
    <div class="row">
      <${CopyButton} primary text=${address}>Copy the link<//>
      ${"share" in navigator && html`<button onClick=${() => share(address)}>Share…</button>`}
      ${fits_qr && html`<button onClick=${() => showCode(true)}>Show a QR code</button>`}
    </div>
    ${
      checked.value?.valid === false &&
      html`<p class="box warning small">The rules have a mistake, so whoever opens this link cannot play until it is mended.</p>`
    }
    ${
      !fits_chat &&
      html`<p class="box warning small">
      At ${written(address.length)} characters it is too long for some chat apps${!fits_qr && ", and for a QR code"}.
      Send it by mail, or put it in a document.
    </p>`
    }
    <p class="muted small">It holds ${files.length > 1 && "all of "}${files.join(", ")} as of now. After an edit, copy it again.</p>
    ${showsCode && html`<${Code} address=${address} onClose=${() => showCode(false)} />`}
  `;
}

/** @param {string} url */
async function share(url) {
  try {
    await navigator.share({ title: title.peek(), url });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) notify("The link could not be shared from here. Copy it instead.", { tone: "error" });
  }
}

/** @param {{ address: string, onClose: () => void }} props */
function Code({ address, onClose }) {
  const { value: rows, error } = useAnswer(
    () => /** @type {Promise<string[]>} */ (call("link.qr", { address })),
    [address],
  );
  const path = rows?.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return html`
    <${Dialog} title="Scan to play ${title.value}" wide onClose=${onClose}>
      <${Problem} error=${error} />
      ${!rows && !error && html`<${Waiting} />`}
      ${
        rows &&
        html`<svg class="export-code" role="img" aria-label="QR code of the link" viewBox="0 0 ${rows.length} ${rows.length}">
        <path d=${path?.join("")} />
      </svg>`
      }
    <//>
  `;
}
