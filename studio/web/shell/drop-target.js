// Files can be dropped anywhere on the page.
import { html, signal } from "../vendor/vendor.js";
import { openFiles } from "../incoming/open-files.js";

const over = signal(false);

/**
 * @param {"dragover" | "dragleave" | "drop"} type
 * @param {(event: DragEvent) => void} handle
 */
function onFiles(type, handle) {
  /** @param {DragEvent} event */
  const listener = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // the editor would paste the file in
    handle(event);
  };
  addEventListener(type, listener, { capture: true });
}

onFiles("dragover", () => (over.value = true));
onFiles("dragleave", (event) => (over.value = event.relatedTarget !== null));
onFiles("drop", (event) => {
  over.value = false;
  void openFiles([...(event.dataTransfer?.files ?? [])]);
});

export const DropTarget = () => over.value && html`<div class="shell-drop"><p>Drop it here to open it</p></div>`;
