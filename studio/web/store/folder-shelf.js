// The local studio's games, in the folder that it was started in.
/** @import { Shelf, Stored } from "./types.js" */
import { unwrap } from "../core/errors.js";
import { post } from "../core/server-link.js";

/**
 * @template T
 * @param {Record<string, unknown>} request
 * @returns {Promise<T>}
 */
const ask = async (request) => unwrap(await post("folder", JSON.stringify(request)));

let folder = "";

/** @type {Shelf} */
export const folderShelf = {
  where: async () => (folder ||= await ask({ op: "where" })),
  list: () => ask({ op: "list" }),
  open: (id, also = []) => ask({ op: "open", id, also }),
  named: (project) => ask({ op: "named", project }),
  create: (project) => ask({ op: "create", project }),
  save: ({ id, stamp }, project) => ask({ op: "save", id, stamp, project }),

  async hasChanged({ id, stamp }) {
    /** @type {Stored["stamp"]} */
    const now = await ask({ op: "stamps", id, names: Object.keys(stamp) });
    // An editor may take a file away for a moment as it saves. One that stays away is written again by the next edit.
    return Object.entries(now).some(([name, digest]) => digest !== null && digest !== stamp[name]);
  },
};
