// Files on their way into the page and out of it.

/**
 * Hand a file to the browser to save.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content, type = "application/octet-stream") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Blob} file @returns {Promise<string>} */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(/;base64,(.*)$/.exec(String(reader.result))?.[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Such a file of a game is held in base 64. @param {string} name */
export const isWorkbook = (name) => /\.xlsx$/i.test(name);

/**
 * Each of a game's files as it is. This needs no Python.
 * @param {import("./types.js").Project} project
 */
export function downloadFiles({ files }) {
  for (const [name, text] of Object.entries(files)) {
    download(name.replace(/^.*\//, ""), isWorkbook(name) ? fromBase64(text) : text);
  }
}
