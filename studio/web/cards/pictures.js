// The cards' pictures. They are too large to be part of a game's text, so they are held beside it: the local studio
// reads them from the game's folder, and the site keeps those that it was given.
/** @import { Check, Project } from "../core/types.js" */
/** @import { HeldPicture } from "./types.js" */
import { effect, signal } from "../vendor/vendor.js";
import { inBase64 } from "../core/download.js";
import { unwrap } from "../core/errors.js";
import { isSite } from "../core/home.js";
import { call } from "../core/python.js";
import { post } from "../core/server-link.js";
import { checked } from "../core/work.js";
import { keeper, recall, remember, workId } from "../store/opening.js";

const MOST_BYTES = 10_000_000; // as in Python, which a film need not be read to learn

/** By their paths, as the rules write them. */
export const pictures = signal(/** @type {Map<string, HeldPicture>} */ (new Map()));

/** The paths that the rules named when they last had no mistakes. */
export const named = signal(/** @type {string[]} */ ([]));

/** @param {string | null} of @param {[string, HeldPicture][]} found */
function hold(of, found) {
  if (of === workId.peek() && found.length) pictures.value = new Map([...pictures.peek(), ...found]);
}

/** Read them from the game's folder, where they may have changed. @param {string[]} paths */
async function readPictures(paths) {
  const [of, id] = [workId.peek(), keeper.peek()?.id];
  if (isSite || !id) return;
  /** @type {(path: string) => Promise<[string, HeldPicture]>} */
  const read = async (path) => [path, unwrap(await post("folder", JSON.stringify({ op: "picture", id, path })))];
  const found = [];
  for (const path of paths) found.push(await read(path));
  hold(of, found);
}

/** Those of a game as they are now, for printing. @param {Project} project */
export async function picturesOf(project) {
  /** @type {Check} */
  const { pictures: paths = [] } = await call("rules.check", { project });
  await readPictures(paths);
  return Object.fromEntries([...pictures.peek()].filter(([path]) => paths.includes(path)));
}

/** Each file goes to the cards that name it, whatever folder they say. @param {File[]} files */
export async function addPictures(files) {
  const of = workId.peek();
  /** @type {[string, HeldPicture][]} */
  const found = [];
  for (const path of named.peek()) {
    const name = path.replace(/^.*[/\\]/, "").normalize();
    const file = files.find((each) => each.name.normalize() === name);
    if (!file) continue;
    const data = await inBase64(file.slice(0, MOST_BYTES + 1));
    found.push([path, await call("printing.picture", { data })]);
  }
  hold(of, found);
  if (of === workId.peek()) await remember("pictures", Object.fromEntries(pictures.peek()));
  return found.length;
}

effect(() => {
  const of = workId.value;
  pictures.value = new Map();
  named.value = [];
  if (isSite)
    void recall("pictures").then((kept) =>
      hold(
        of,
        Object.entries(kept ?? {}).filter(([, each]) => each?.address || each?.problem),
      ),
    );
});

effect(() => {
  const paths = checked.value?.valid ? (checked.value.pictures ?? []) : null;
  if (!paths || paths.join("\n") === named.peek().join("\n")) return;
  named.value = paths;
  // A card keeps its drawing if the studio has stopped, which the page says by itself.
  readPictures(paths.filter((path) => !pictures.peek().get(path)?.address)).catch(() => {});
});
