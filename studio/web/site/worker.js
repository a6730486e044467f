// A worker that runs one Python, and answers one request at a time.
/** @import { FromWorker, Start, ToWorker } from "./types.js" */
import { Unsupported, startPython } from "./pyodide.js";

/** @type {import("pyodide").PyodideAPI} */
export let python;
/** @type {(request: string) => string} */
let answer;
/** @type {ArrayBuffer} it comes before the first request */
let later;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if ("start" in data) await start(data.start);
    else if ("later" in data) later = data.later;
    else tell({ reply: answer(data.request) });
  } catch (error) {
    // Python answers for its own exceptions, so this one has left it beyond use.
    tell(error instanceof Unsupported ? { unsupported: true } : { dead: String(error) });
  }
});

/** @param {Start} packs */
async function start(packs) {
  // No event tells a page that its worker has been ended, but the worker's locks come free.
  const alive = `cardwright worker ${crypto.getRandomValues(new Uint32Array(4))}`;
  navigator.locks?.request(alive, () => new Promise(() => tell({ alive }))).catch(() => {});

  python = await startPython(packs, packs.laterModules, () => later);
  const dispatch = python.pyimport("cardwright.studio.protocol.dispatch");
  const [answerIn, session] = [dispatch.answer, dispatch.Session()];
  answer = (request) => answerIn(session, request);
  tell({ ready: true });
}
