// Keeps the site for use offline. The build puts this release's list of files in place of the `null` below.
//
// Every address but that of index.html holds the name of its release, or of its own content, and so never changes what
// it gives. That is why any cache may answer for it, and why releases cannot mix.

/**
 * @typedef {Event & { waitUntil(work: Promise<unknown>): void }} Lasting
 * @typedef {object} Scope
 * @property {ServiceWorkerRegistration} registration
 * @property {{ claim(): Promise<void> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {((event: Lasting) => void)} oninstall
 * @property {((event: Lasting) => void)} onactivate
 * @property {((event: Lasting & { source: MessagePort, data: unknown }) => void)} onmessage
 * @property {((event: { request: Request, respondWith(answer: Promise<Response>): void }) => void)} onfetch
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const release = /** @type {{ name: string, page: string, files: Record<string, number> }} */ (
  /** @type {unknown} */ (null)
);
const SITE = worker.registration.scope;
const OURS = `cardwright ${SITE}`;
const NAME = `${OURS}${release.name}/`;
const SLOW = 3000; // ms to wait for a newer page

worker.oninstall = (event) => event.waitUntil(keep().then(() => worker.skipWaiting()));
worker.onactivate = (event) => event.waitUntil(worker.clients.claim().then(tidy));
worker.onmessage = (event) => {
  if (event.data === "take over") return void worker.skipWaiting();
  event.waitUntil(
    keep()
      .then(tidy)
      .then(() => event.source.postMessage(NAME)),
  );
};

worker.onfetch = (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SITE)) return;
  if (request.mode !== "navigate") event.respondWith(stored(request));
  else if (/^(index\.html)?([?#]|$)/.test(request.url.slice(SITE.length))) event.respondWith(newestPage(request));
};

/** @param {Request} request */
async function stored(request) {
  return (await caches.match(request.url).catch(() => null)) ?? fetch(request);
}

/** @param {Request} request */
async function newestPage(request) {
  const slow = new Promise((giveUp) => setTimeout(giveUp, SLOW));
  const answer = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => null), slow]);
  if (answer instanceof Response && (answer.ok || answer.type === "opaqueredirect")) return answer;
  return new Response(release.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Puts what is missing in this release's cache. It fails unless all is there, and an earlier release then stays. */
function keep() {
  return navigator.locks.request(NAME, { mode: "shared" }, async () => {
    const cache = await caches.open(NAME);
    const there = new Set((await cache.keys()).map((request) => request.url));
    const wanted = Object.entries(release.files).map(([file, size]) => ({ address: new URL(file, SITE).href, size }));
    const missing = wanted.filter(({ address }) => !there.has(address));
    await Promise.all(
      missing.map(({ address, size }) => navigator.locks.request(address, () => add(cache, address, size))),
    );
  });
}

/**
 * @param {Cache} cache
 * @param {string} address
 * @param {number} size
 */
async function add(cache, address, size) {
  // What the page has already loaded comes from the browser's own cache, however stale the host says that it is.
  for (const mode of /** @type {const} */ (["force-cache", "reload"])) {
    const response = (await caches.match(address)) ?? (await fetch(address, { cache: mode }));
    const body = await response.blob();
    // A host may minify a file, but a web page in its place is an error page.
    if (response.ok && (body.size === size || !body.type.startsWith("text/html"))) {
      return cache.put(address, new Response(body));
    }
  }
  throw new Error(`${address} could not be kept`);
}

/** Clears this site's other releases, but for those that a tab is using or that are on their way in. */
async function tidy() {
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name !== NAME && name.startsWith(OURS) && /^[^/]+\/$/.test(name.slice(OURS.length))) {
      await navigator.locks.request(name, { ifAvailable: true }, (free) => free && caches.delete(name));
    }
  }
}
