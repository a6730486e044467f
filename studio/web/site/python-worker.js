// One worker's life, from the page's side.
/** @import { FromWorker, Start, ToWorker } from "./types.js" */

const PATIENCE = 90; // seconds for one answer, which leaves room to compile the largest games

/** Why a worker is no more. */
export class Ended extends Error {
  /** @param {"unsupported" | "dead" | "stuck"} reason */
  constructor(reason, detail = "") {
    super(detail || reason);
    this.reason = reason;
  }
}

export class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{ resolve: (reply: string) => void, reject: (why: Ended) => void } | null} */
  #waiting = null;
  /** @type {Ended | null} */
  ended = null;

  /** @param {() => void} whenIdleAndEnded */
  constructor(whenIdleAndEnded) {
    this.whenIdleAndEnded = whenIdleAndEnded;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#end(new Ended("dead", event.message));
    };
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if ("alive" in data) navigator.locks.request(data.alive, () => this.#end(new Ended("dead"))).catch(() => {});
      else if ("dead" in data) this.#end(new Ended("dead", data.dead));
      else if ("unsupported" in data) this.#end(new Ended("unsupported"));
      else this.#waiting?.resolve("reply" in data ? data.reply : "");
    };
  }

  /**
   * Throws `Ended`. Only one message at a time may be waited for.
   * @param {{ start: Start } | { request: string }} message
   * @returns {Promise<string>}
   */
  async ask(message) {
    if (this.ended) throw this.ended;
    // Seconds are counted, since a clock would also run while the computer sleeps.
    let waited = 0;
    const watch = setInterval(() => ++waited < PATIENCE || this.#end(new Ended("stuck")), 1000);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.tell(message);
      });
    } finally {
      this.#waiting = null;
      clearInterval(watch);
    }
  }

  /** @param {ToWorker} message */
  tell(message) {
    this.#worker.postMessage(message);
  }

  stop() {
    this.ended = new Ended("dead");
    this.#worker.terminate();
  }

  /** @param {Ended} why */
  #end(why) {
    if (this.ended) return;
    this.ended = why;
    this.#worker.terminate();
    if (this.#waiting) this.#waiting.reject(why);
    else this.whenIdleAndEnded();
  }
}
