// The browser's own WebAssembly engine, as interpreter/runtime/browser_host.py wants it.

/** @param {typeof import("watr").compile} assemble */
export function engine(assemble) {
  const compile = (/** @type {string} */ text) =>
    new WebAssembly.Module(/** @type {Uint8Array<ArrayBuffer>} */ (assemble(text)));
  return { compile, instantiate };
}

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  const { exports } = new WebAssembly.Instance(module);
  const memory = /** @type {WebAssembly.Memory} */ (exports["(memory)"]);
  return {
    /**
     * @param {string} name
     * @param {(number | bigint)[]} words
     * @returns {bigint[] | string} the results, or what cut the call short
     */
    call(name, ...words) {
      const entry = /** @type {(...words: bigint[]) => bigint | bigint[]} */ (exports[name]);
      try {
        return [entry(...words.map(BigInt))].flat();
      } catch (error) {
        return String(error);
      }
    },
    bytes: (/** @type {number} */ start, /** @type {number} */ stop) =>
      new Uint8Array(memory.buffer, start, stop - start),
    grow: (/** @type {number} */ pages) => memory.grow(pages),
  };
}
