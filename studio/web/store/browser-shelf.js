// The static site's games, in the browser's store.
/** @import { Shelf } from "./types.js" */
import { Refusal } from "../core/errors.js";
import { inDatabase, randomId } from "./database.js";
import { isProject } from "./text.js";

/** @type {Shelf} */
export const browserShelf = {
  where: async () => "",

  async list() {
    const games = await inDatabase((database) => database.getAll("games"));
    return games
      .filter((game) => isProject(game.project))
      .map(({ id, project, changed, removed }) => ({ id, file: project.main, changed, removed }));
  },

  async open(id) {
    const game = await inDatabase((database) => database.get("games", id));
    if (game && isProject(game.project)) return game;
    throw new Refusal(
      "This browser does not have that game. To bring one from elsewhere, use its share link or its rules file.",
    );
  },

  named: async (project) => project,

  async create(project) {
    const game = { id: randomId(), project, stamp: { all: randomId() }, changed: Date.now() };
    await inDatabase((database) => database.add("games", game));
    void navigator.storage?.persist?.().catch(() => {}); // or the browser may clear the store to make room
    return game;
  },

  save: ({ id, stamp }, project) =>
    inDatabase(async (database) => {
      const { store, done } = database.transaction("games", "readwrite");
      const write = async () => {
        const now = await store.get(id);
        if (now && now.stamp.all !== stamp.all) return null;
        const game = { id, project, stamp: { all: randomId() }, changed: Date.now() };
        await store.put(game);
        return game;
      };
      return (await Promise.all([write(), done]))[0];
    }),

  async hasChanged({ id, stamp }) {
    const now = await inDatabase((database) => database.get("games", id));
    return now !== undefined && now.stamp.all !== stamp.all;
  },
};

/**
 * A removed game is only put aside, and can be brought back.
 * @param {string} id
 * @param {boolean} removed
 */
export const setRemoved = (id, removed) =>
  inDatabase(async (database) => {
    const { store, done } = database.transaction("games", "readwrite");
    await Promise.all([store.get(id).then((game) => game && store.put({ ...game, removed })), done]);
  });

/**
 * With its versions and notes, for good.
 * @param {string} id
 */
export const erase = (id) =>
  inDatabase(async (database) => {
    await database.delete("games", id);
    await database.delete("notes", IDBKeyRange.bound([id], [id, []]));
    for (const key of await database.getAllKeysFromIndex("versions", "game", id))
      await database.delete("versions", key);
  });
