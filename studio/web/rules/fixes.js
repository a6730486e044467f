// Making the edit that a diagnostic suggests.
/** @import { Fix, Project } from "../core/types.js" */
import { announce, notify } from "../core/ui.js";
import { edit, project } from "../core/work.js";
import { followed, lineEndOf, linesOf, offsetsIn } from "./places.js";

/**
 * @param {Fix} fix
 * @param {Project} then the text that it was worked out for
 */
export function applyFix({ title, span, text }, then) {
  const now = project.peek();
  const place = now && followed(span, then, now);
  if (!now || !place) return notify("That line has changed since it was checked.");
  const file = now.files[place.file];
  const lines = linesOf(file);
  const line = lines[place.line - 1];
  const offset = offsetsIn(line);
  lines.splice(
    place.line - 1,
    1,
    ...linesOf(line.slice(0, offset(place.column)) + text + line.slice(offset(place.end))),
  );
  edit({ [place.file]: lines.join(lineEndOf(file)) }, `the fix on line ${place.line}`);
  announce(`Done: ${title}.`);
}
