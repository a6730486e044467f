// Downloading Python, once for all the workers of a page.
/** @import { Pack, Release, Start } from "./types.js" */
import { fixed } from "../core/python.js";
import { SITE, keepOffline, kept } from "./offline.js";

const STALLED = 60_000; // ms without a byte

/** @type {Map<string, Promise<ArrayBuffer>>} */
const packs = new Map();
/** @type {Map<string, number>} */
const received = new Map();
/** @type {() => void} */
let heard = () => {};

/**
 * What Python needs to start.
 * @param {(share: number) => void} progress
 * @returns {Promise<Start>}
 */
export async function firstPacks(progress) {
  /** @type {Release} */
  const release = await fixed("release");
  const { python, cardwright } = release.packs;
  const got = (/** @type {Pack} */ each) => received.get(each.file) ?? 0;
  heard = () => progress((got(python) + got(cardwright)) / (python.size + cardwright.size));
  try {
    const first = await Promise.all([pack(python), pack(cardwright)]);
    return { python: first[0], cardwright: first[1], laterModules: release.laterModules };
  } finally {
    heard = () => {};
  }
}

/** The larger libraries, which come while Python starts. With them, the site can work offline. */
export async function laterPack() {
  /** @type {Release} */
  const release = await fixed("release");
  const data = await pack(release.packs.later);
  void keepOffline();
  return data;
}

/** @param {Pack} wanted */
function pack(wanted) {
  const { file } = wanted;
  const coming = packs.get(file) ?? kept(new URL(file, SITE), () => download(wanted));
  packs.set(file, coming);
  coming.then(
    () => received.set(file, wanted.size),
    () => packs.delete(file),
  );
  return coming;
}

/** @type {Set<string>} */
const failed = new Set();

/** @param {Pack} wanted */
async function download({ file, size }) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALLED);
  try {
    const cache = failed.has(file) ? "reload" : "default"; // the browser may have kept what was wrong
    const response = await fetch(new URL(file, SITE), { signal: stop.signal, cache });
    if (!response.ok || !response.body) throw new Error(`${file}: ${response.status}`);
    const [data, reader] = [new Uint8Array(size), response.body.getReader()];
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      data.set(part.value, filled);
      received.set(file, (filled += part.value.length));
      heard();
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED);
    }
    // Such as the page with which a school's network asks one to sign in.
    if (filled !== size) throw new Error(`${file} is something else`);
    return data.buffer;
  } catch (error) {
    failed.add(file);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
