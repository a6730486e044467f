/** @param {File[]} _files */
export async function openFiles(_files) {}

/** @param {string} _text */
export async function openText(_text) {}
