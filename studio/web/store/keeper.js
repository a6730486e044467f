// Keeping one game's text in its home, while other tabs and editors may change it there too.
/** @import { Project } from "../core/types.js" */
/** @import { Keeping, Stored, Unsaved } from "./types.js" */
import { signal } from "../vendor/vendor.js";
import { asRefusal } from "../core/errors.js";
import * as journal from "./journal.js";
import { moveNotes } from "./notes.js";
import { shelf } from "./shelf.js";
import { same } from "./text.js";
import { keepVersion, lettersLost } from "./versions.js";

const PAUSE = 250; // ms after an edit, before it is saved
const BETWEEN_VERSIONS = 60_000;
const LARGE_LOSS = 200; // letters; the text before such an edit is always kept

/**
 * @typedef {object} Listener
 * @property {(id: string) => void} created a draft has become a game of its own
 * @property {(project: Project) => void} replaced by what was changed elsewhere
 * @property {(files: Record<string, string>) => void} found files that the rules have come to name
 */

export class Keeper {
  state = signal(/** @type {Keeping} */ ({ status: "saved" }));
  /** @type {Listener | null} */
  listener = null;
  /** @type {Project | null} */
  #sent = null;
  #inJournal = true;
  #versionAt = -Infinity;
  #timer = 0;
  #queue = Promise.resolve();

  /**
   * @param {string} where the folder, if any
   * @param {string} id
   * @param {Project} text
   * @param {Project | null} base what need not be saved: what is stored, or an untouched draft
   * @param {Stored | null} stored
   */
  constructor(where, id, text, base, stored) {
    this.where = where;
    this.id = id;
    this.text = text;
    this.base = base;
    this.stored = stored;
    this.#settle();
  }

  /** @param {Project} text */
  changed(text) {
    if (text === this.text) return;
    this.text = text;
    this.#settle();
  }

  /**
   * Go on from what an earlier page could not save.
   * @param {Unsaved} unsaved
   */
  recover({ project, base, sent }) {
    this.text = project;
    if (this.stored) {
      this.base = same(sent, this.stored.project) ? sent : base;
      this.#meet(this.stored);
    }
    this.#settle();
  }

  /** Save what there is to save; or else see whether the game has been changed elsewhere. */
  sync() {
    clearTimeout(this.#timer);
    return (this.#queue = this.#queue.then(async () => {
      if (this.state.peek().status === "conflict") return;
      try {
        while (this.#dirty && this.state.peek().status !== "conflict") await this.#save();
        if (this.stored && !this.#dirty && (await shelf.hasChanged(this.stored))) await this.#reread();
      } catch (error) {
        const { message } = asRefusal(error);
        if (this.#dirty) this.state.value = { status: "failed", message, inJournal: this.#inJournal };
      }
    }));
  }

  /**
   * End a conflict. The other text is kept among the earlier versions, and Undo leads to it too.
   * @param {"mine" | "theirs"} choice
   */
  async resolve(choice) {
    const state = this.state.peek();
    if (state.status !== "conflict") return;
    const { theirs } = state;
    const mine = this.text;
    if (choice === "mine") await this.keep(theirs.project, "Changed elsewhere, and not taken");
    else await this.keep(mine, "Yours, before the change made elsewhere");
    this.#take(theirs, theirs.project);
    if (choice === "mine") this.#take(theirs, mine);
    this.state.value = { status: "saving" };
    this.#settle();
  }

  /**
   * Add to the earlier versions, if the browser can. The list of them says when it cannot.
   * @param {Project} project
   * @param {string} label
   */
  keep(project, label) {
    this.#versionAt = Date.now();
    return keepVersion(this.id, project, label).catch(() => {});
  }

  get #dirty() {
    return !same(this.text, this.base);
  }

  #settle() {
    const { status } = this.state.peek();
    if (this.#dirty) {
      const entry = { id: this.id, time: Date.now(), project: this.text, base: this.base, sent: this.#sent };
      this.#inJournal = journal.write(this.where, entry);
      if (status === "saved" || status === "draft") this.state.value = { status: "saving" };
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.sync(), this.stored ? PAUSE : 0);
    } else if (status !== "conflict") {
      journal.clear(this.where, this.id);
      this.state.value = { status: this.stored ? "saved" : "draft" };
    }
  }

  async #save() {
    const { base, text, stored } = this;
    const due = base && (Date.now() - this.#versionAt > BETWEEN_VERSIONS || lettersLost(base, text) > LARGE_LOSS);
    const keepBase = async () => due && this.keep(base, this.#versionAt < 0 ? "As it was opened" : "While you worked");
    if (stored) {
      await keepBase(); // first, since the page may be closed between the two
      this.#sent = text;
      this.#settle();
    }
    const saved = await (stored ? shelf.save(stored, text) : shelf.create(text));
    if (!saved) return this.#reread();
    this.base = text;
    this.#sent = null;
    this.stored = { ...saved, stamp: { ...stored?.stamp, ...saved.stamp } };
    if (!stored) {
      await this.#becomes(saved.id);
      await keepBase();
    }
    const found = Object.entries(saved.project.files).filter(
      ([name]) => !(name in text.files || name in this.text.files),
    );
    if (found.length) {
      this.base = { ...text, files: { ...text.files, ...Object.fromEntries(found) } };
      this.text = { ...this.text, files: { ...this.text.files, ...Object.fromEntries(found) } };
      this.listener?.found(Object.fromEntries(found));
    }
    this.state.value = { status: "saving" };
    this.#settle();
  }

  /** @param {string} id */
  async #becomes(id) {
    const draft = this.id;
    this.id = id; // notes that are asked for from now on wait for the move
    await moveNotes(draft, id).catch(() => {});
    journal.clear(this.where, draft);
    this.listener?.created(id);
  }

  async #reread() {
    const theirs = await shelf.open(this.id, Object.keys(this.text.files));
    if (this.base && !same(this.base, theirs.project)) await this.keep(this.base, "Before a change made elsewhere");
    this.#meet(theirs);
    this.#settle();
  }

  /**
   * Changes to different files are put together. Two changes to one file are a conflict.
   * @param {Stored} theirs
   */
  #meet(theirs) {
    const [base, mine, other] = [this.base?.files ?? {}, this.text.files, theirs.project.files];
    const edited = Object.keys({ ...base, ...mine }).filter((name) => mine[name] !== base[name]);
    if (edited.some((name) => name in other && other[name] !== base[name] && other[name] !== mine[name])) {
      this.state.value = { status: "conflict", theirs };
      return;
    }
    const names = Object.keys({ ...other, ...mine });
    const met = names.map((name) => [name, (edited.includes(name) ? mine : other)[name]]);
    this.#take(theirs, {
      main: this.text.main,
      files: Object.fromEntries(met.filter(([, text]) => text !== undefined)),
    });
  }

  /**
   * @param {Stored} stored
   * @param {Project} text
   */
  #take(stored, text) {
    this.stored = stored;
    this.base = stored.project;
    if (same(text, this.text)) return;
    this.text = text;
    this.listener?.replaced(text);
  }
}
