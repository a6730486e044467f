// Putting a printout before the browser's printer. It stands in a shadow root, out of reach of the studio's own styles.
/** @import { Drawn } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {Drawn} node
 * @param {string | null} space
 * @returns {Node}
 */
function made(node, space) {
  if (typeof node === "string") return new Text(node);
  const [name, { style, ...attributes }, children] = node;
  const element = /** @type {HTMLElement} */ (document.createElementNS(name === "svg" ? SVG : space, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (style) element.style.cssText = style;
  element.append(...children.map((child) => made(child, element.namespaceURI)));
  return element;
}

/** Take the printout away, so that the page prints as itself again. */
export let putAway = () => {};

/** It stays afterwards, since a phone prints later than it says. @param {string} style @param {Drawn} body */
export function print(style, body) {
  putAway();
  const [inner, pages] = [new CSSStyleSheet(), new CSSStyleSheet()];
  inner.replaceSync(style);
  for (const rule of inner.cssRules) {
    if (rule instanceof CSSPageRule) pages.insertRule(rule.cssText, pages.cssRules.length);
  }
  const host = document.createElement("div");
  host.className = "export-printout";
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [inner];
  root.append(made(body, host.namespaceURI));
  document.body.append(host);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, pages];
  putAway = () => {
    host.remove();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== pages);
  };
  window.print();
}
