// The shelf of this home.
import { isSite } from "../core/home.js";
import { browserShelf } from "./browser-shelf.js";
import { folderShelf } from "./folder-shelf.js";

export const shelf = isSite ? browserShelf : folderShelf;

/**
 * What the browser keeps a game's versions and notes under. Studios in different folders share one address.
 * @param {string} id
 */
export const keyOf = async (id) => (isSite ? id : `${await shelf.where()}/${id}`);
