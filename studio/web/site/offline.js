// The page's side of working offline. studio/site/service-worker.js is the other.

const RELEASE = new URL("../", import.meta.url);
export const SITE = new URL("../", RELEASE);
const HANDOVER = 2000; // ms that a new service worker may wait before it is told again to take over

/** The name of this release's cache, and of the lock that keeps a later release from clearing it under this tab. */
const NAME = `cardwright ${RELEASE.href}`;
navigator.locks?.request(NAME, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/**
 * A file from the cache, or else by `download`, which no other tab or service worker then does as well.
 * A browser may have no cache, or a full one: that costs only working offline.
 * @param {URL} address
 * @param {() => Promise<ArrayBuffer>} download
 * @returns {Promise<ArrayBuffer>}
 */
export async function kept(address, download) {
  const cache = await globalThis.caches?.open(NAME).catch(() => null);
  if (!cache) return download();
  const get = async () => {
    const stored = await caches
      .match(address)
      .then((found) => found?.arrayBuffer())
      .catch(() => null);
    if (stored) return stored;
    const data = await download();
    await cache.put(address, new Response(data)).catch(() => {});
    return data;
  };
  return navigator.locks ? navigator.locks.request(address.href, get) : get();
}

/** Has the rest of the site kept. `<html data-offline="ready">` then says that it is. */
export async function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    const registration = await workers.register(new URL("service-worker.js", SITE), { updateViaCache: "none" });
    const ask = () => registration.active?.postMessage("keep");
    workers.onmessage = ({ data }) => {
      if (data === NAME) document.documentElement.dataset.offline = "ready";
    };
    workers.oncontrollerchange = ask;
    ask();
    // If a request reaches the old worker just as a new one is to take over, Chromium leaves that waiting for minutes.
    let waited = registration.waiting;
    setInterval(() => {
      if (registration.waiting === waited) waited?.postMessage("take over");
      waited = registration.waiting;
    }, HANDOVER);
  } catch {
    // Plain http and some private windows have no service workers.
  }
}
