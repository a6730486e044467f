// Speaking to `cardwright studio`.
/** @import { Lane, Send } from "./types.js" */
import { Restarted } from "./errors.js";
import { pythonState } from "./home.js";

const STOPPED =
  "The studio has stopped. Start it again with “cardwright studio”, and open the new address that it prints.";

/**
 * @param {string} path
 * @param {string} body
 */
export async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body, headers: { "Content-Type": "application/json" } });
    if (response.status === 403) throw new Error("the token is of an earlier run");
    const reply = await response.text();
    if (pythonState.peek().status !== "ready") pythonState.value = { status: "ready" };
    return reply;
  } catch {
    if (pythonState.peek().status !== "failed") {
      pythonState.value = {
        status: "failed",
        message: STOPPED,
        retry: () => void post("python/main", "{}").catch(() => {}),
      };
    }
    throw new Restarted(STOPPED);
  }
}

/** @type {Record<Lane, Promise<unknown>>} */
const last = { main: Promise.resolve(), lab: Promise.resolve() };

/** @type {Send} */
export function send(lane, request) {
  const reply = last[lane].then(() => post(`python/${lane}`, request));
  last[lane] = reply.catch(() => {});
  return reply;
}
