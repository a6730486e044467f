// Where in the page one is. The address says so, which makes reloading and the Back button work.
/** @import { Place, Tab } from "./types.js" */
import { signal } from "../vendor/vendor.js";

/** @type {Tab[]} */
export const TABS = ["play", "remix", "rules", "cards", "playtest", "export"];

/**
 * `name` is a stored game's id, a bundled game's name, a link's payload, or the name of a file that the command was given.
 * @typedef {{ kind: "start" | "game" | "bundled" | "link" | "given", name: string, tab: Tab }} Route
 */

/** @returns {Route} */
function read() {
  const link = /^#play(?:=|%3D)(.*?)(?:&tab=(\w+))?$/is.exec(location.hash);
  if (link) return { kind: "link", name: link[1], tab: asTab(link[2]) };
  const [, kind, name, tab] = location.hash.split("/");
  if ((kind === "game" || kind === "bundled" || kind === "given") && name) {
    return { kind, name: new URLSearchParams(`name=${name}`).get("name") ?? "", tab: asTab(tab) };
  }
  return { kind: "start", name: "", tab: "play" };
}

/** @param {string | undefined} word */
const asTab = (word) => TABS.find((each) => each === word) ?? "play";

/** @param {Route} to */
export function address({ kind, name, tab }) {
  if (kind === "link") return `#play=${name}${tab === "play" ? "" : `&tab=${tab}`}`;
  return kind === "start" ? "#/" : `#/${kind}/${encodeURIComponent(name)}/${tab}`;
}

export const route = signal(read());
addEventListener("hashchange", () => (route.value = read()));

/**
 * @param {Route} to
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(to, { replace = false } = {}) {
  if (address(to) !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", address(to));
  route.value = to;
}

/** @param {Tab} tab */
export const go = (tab) => navigate({ ...route.peek(), tab });

export const goToStart = ({ replace = false } = {}) => navigate({ kind: "start", name: "", tab: "play" }, { replace });

/** A place to show. The editor or the grid takes it, and sets this back to null. */
export const wantedPlace = signal(/** @type {Place | null} */ (null));

/** @param {string} file */
export const isCardList = (file) => /\.(csv|tsv|xlsx)$/i.test(file);

/** @param {Place} place */
export function showLine(place) {
  wantedPlace.value = place;
  go(isCardList(place.file) ? "cards" : "rules");
}

/** What the drawer of help shows; null while it is shut. */
export const help = signal(/** @type {{ page: string, anchor: string } | null} */ (null));

/** @param {string} page such as "tutorial"; with none, help opens where it was left */
export function showHelp(page = "", anchor = "") {
  help.value = { page, anchor };
}
