// Speaking to Python in the browser. Each lane has a worker, which is started again whenever it dies.
/** @import { Lane, PythonState, Send } from "./types.js" */
import { firstPacks, laterPack } from "../site/packs.js";
import { Ended, PythonWorker } from "../site/python-worker.js";
import { Refusal, Restarted } from "./errors.js";
import { pythonState } from "./home.js";

const NOT_DOWNLOADED = "Cardwright could not be downloaded. Check your connection, and try again.";
const UNSUPPORTED =
  "This browser cannot run Cardwright: its WebAssembly is too old or switched off. Use a recent Chrome, Edge, Firefox or Safari.";
const NOT_STARTED =
  "Cardwright could not start. Check your connection, close other tabs to free memory, and try again.";
const RESTARTED = "Cardwright had to start again. Your text is safe.";
const TOO_MUCH =
  "This is too large or too slow to work out in this browser. Undo your last change, or make the game smaller.";
const KEEPS_STOPPING =
  "Cardwright keeps stopping. Your text is safe. Undo your last change, or close other tabs, and try again.";

const LATELY = 300_000; // ms for which a death counts
const RETRIED = 2; // deaths after which the page is no longer told to rebuild what it had, since that may be the cause
const MOST_DEATHS = 6; // after which only a person starts Python again

class Python {
  /** @type {{ request: string, resolve: (reply: string) => void, reject: (why: Refusal) => void }[]} */
  #calls = [];
  /** @type {PythonWorker | null} */
  #worker = null;
  #busy = false;
  /** @type {{ at: number, request: string | undefined }[]} */
  #deaths = [];

  /** @param {Lane} lane */
  constructor(lane) {
    this.isMain = lane === "main";
  }

  /**
   * @param {string} request
   * @returns {Promise<string>}
   */
  send(request) {
    return new Promise((resolve, reject) => {
      if (this.#deaths.filter((each) => each.request === request).length >= 2) throw new Refusal(TOO_MUCH);
      this.#calls.push({ request, resolve, reject });
      void this.run();
    });
  }

  /** Answers the calls in order. The main lane starts without waiting for one. */
  async run() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.isMain ? !this.#worker || this.#calls.length : this.#calls.length) {
      if (!this.#worker) {
        await this.#start().catch((error) => this.#fail(error instanceof Refusal ? error.message : NOT_STARTED));
        continue;
      }
      const [call] = this.#calls;
      try {
        call.resolve(await this.#worker.ask({ request: call.request }));
        this.#calls.shift();
      } catch (error) {
        this.#died(call.request, error instanceof Ended && error.reason === "stuck");
      }
    }
    this.#busy = false;
  }

  async #start() {
    if (this.#lateDeaths() >= MOST_DEATHS) throw new Refusal(KEEPS_STOPPING);
    if (!globalThis.WebAssembly || !globalThis.Worker) throw new Refusal(UNSUPPORTED);
    this.#show({ status: "loading", progress: null });
    const start = await firstPacks((progress) => this.#show({ status: "loading", progress })).catch(() => {
      throw new Refusal(NOT_DOWNLOADED);
    });
    this.#show({ status: "loading", progress: null });
    const worker = new PythonWorker(() => {
      this.#died(undefined, false);
      void this.run();
    });
    const later = laterPack().catch(() => null);
    await worker.ask({ start }).catch((/** @type {Ended} */ error) => {
      console.warn(error);
      throw new Refusal(error.reason === "unsupported" ? UNSUPPORTED : NOT_STARTED);
    });
    // An import cannot wait for a download, so nothing is asked until that pack is there.
    const pack = await later;
    if (!pack) {
      worker.stop();
      throw new Refusal(NOT_DOWNLOADED);
    }
    worker.tell({ later: pack });
    this.#worker = worker;
    this.#show({ status: "ready" });
  }

  /**
   * The main lane's calls wait until the person tries again. The lab's are refused, and its next call tries again.
   * @param {string} message
   */
  async #fail(message) {
    if (!this.isMain) return this.#reject(new Refusal(message));
    await new Promise((retry) => this.#show({ status: "failed", message, retry: () => retry(null) }));
    this.#deaths = this.#deaths.map((each) => ({ ...each, at: -Infinity }));
  }

  /**
   * @param {string | undefined} request what it was doing
   * @param {boolean} stuck which is not worth waiting for again
   */
  #died(request, stuck) {
    const death = { at: performance.now(), request };
    this.#worker = null;
    this.#deaths.push(...(stuck ? [death, death] : [death]));
    const hopeless =
      this.#lateDeaths() > RETRIED || this.#deaths.filter((each) => each.request === request).length >= 2;
    if (hopeless) this.#calls.shift()?.reject(new Refusal(TOO_MUCH));
    this.#reject(new Restarted(RESTARTED));
  }

  #lateDeaths() {
    return this.#deaths.filter(({ at }) => performance.now() - at < LATELY).length;
  }

  /** @param {Refusal} why */
  #reject(why) {
    for (const call of this.#calls.splice(0)) call.reject(why);
  }

  /** @param {PythonState} state */
  #show(state) {
    if (this.isMain) pythonState.value = state;
  }
}

const lanes = { main: new Python("main"), lab: new Python("lab") };
void lanes.main.run();

/** @type {Send} */
export const send = (lane, request) => lanes[lane].send(request);
