// The way in for files and pasted text. Python decodes the bytes, and tells what they are.
/** @import { Received, Step } from "./types.js" */
import { inBase64 } from "../core/download.js";
import { Refusal, call } from "../core/python.js";
import { project } from "../core/work.js";
import { applyChange, openGame, refuse, step } from "./steps.js";

// Python has the same limits, but a film that is dropped by mistake should not be read to find that out.
const MOST_FILES = 50;
const MOST_BYTES = 5_000_000;

/** @param {File[]} files */
export async function openFiles(files) {
  if (!files.length) return;
  const awaited = step.peek()?.kind === "lacking";
  /** @type {Step} */
  const reading = { kind: "reading" };
  try {
    checkLimits(files);
    step.value = reading;
    const work = project.peek();
    /** @type {Received} */
    const received = await call("incoming.read", { files: await Promise.all(files.map(encoded)), project: work });
    if (step.peek() !== reading) return; // it was cancelled, or other files came
    const { games, changes, design, troubles } = received;
    const plain = !design && !troubles.length;
    if (plain && awaited && changes.length === 1) applyChange(changes[0], work);
    else if (plain && !changes.length && games.length === 1 && !games[0].notes.length) await openGame(games[0]);
    else step.value = { kind: "received", received, work };
  } catch (error) {
    if (step.peek() === reading || error instanceof TooMuch) refuse(error);
  }
}

/** @param {string} text a link, rules, a design, or cells from a spreadsheet */
export const openText = (text) => openFiles([new File([text], "")]);

class TooMuch extends Refusal {}

/** @param {File[]} files */
function checkLimits(files) {
  if (files.length > MOST_FILES) {
    throw new TooMuch(`These are ${files.length} files, and the studio takes ${MOST_FILES} at a time.`);
  }
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > MOST_BYTES) {
    const what = files.length > 1 ? "These files come to" : files[0].name ? `“${files[0].name}” is` : "This text is";
    throw new TooMuch(
      `${what} ${(Math.ceil(size / 1e5) / 10).toLocaleString("en")} MB. Rules, a card list or a design may be 1 MB, ` +
        `and a save or a zip ${MOST_BYTES / 1e6} MB.`,
    );
  }
}

/** @param {File} file */
async function encoded(file) {
  try {
    return { name: file.name, data: await inBase64(file) };
  } catch {
    throw new Refusal(`“${file.name}” cannot be read. If it is a folder, drop in its files.`);
  }
}
