// Messages and numbers, as every tab words them.
/** @import { Diagnostic } from "./types.js" */
import { html } from "../vendor/vendor.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as "1,000". @param {number} number */
export const written = (number) => number.toLocaleString("en");

/** Such as "2 cards". @param {number} count @param {string} thing */
export const counted = (count, thing) => `${written(count)} ${thing}${count === 1 ? "" : "s"}`;

/** @param {Diagnostic} found */
export const messageOf = ({ problem, fix }) => `${capital(problem)}${fix && `; ${fix}`}`;

/**
 * What it quotes from the language, between backticks, is set as code.
 * @param {{ text: string }} props
 */
export const Message = ({ text }) =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));
