// Starting Pyodide from the packs that studio/site/packs.py makes.
import { engine } from "./engine.js";

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */
/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const HOME = "/studio";

/** The browser cannot run Pyodide. */
export class Unsupported extends Error {}

/**
 * @param {{python: ArrayBuffer, cardwright: ArrayBuffer}} packs
 * @param {string[]} laterModules
 * @param {() => ArrayBuffer} later gives their pack
 * @returns {Promise<Pyodide>}
 */
export async function startPython(packs, laterModules, later) {
  /** @type {{decompress(data: Uint8Array): Uint8Array<ArrayBuffer>}} */
  const { decompress } = await import(new URL("zstd.js", import.meta.url).href);
  const unpack = (/** @type {ArrayBuffer} */ pack) => filesOf(decompress(new Uint8Array(pack)));
  const files = unpack(packs.python);
  const file = (/** @type {string} */ name) => files.get(name) ?? new Uint8Array();
  // Pyodide only logs it when its module does not compile, and then waits for ever.
  if (!WebAssembly.validate(file("runtime.wasm"))) throw new Unsupported();

  // They are loaded from memory, so no host's compression or MIME types matter.
  /** @type {string[]} */
  const addresses = [];
  const address = (/** @type {string} */ name, type = "text/javascript") =>
    addresses[addresses.push(URL.createObjectURL(new Blob([file(name)], { type }))) - 1] ?? "";
  /** @type {[typeof import("pyodide"), {default: never}, typeof import("watr")]} */
  const [loader, runtime, assembler] = await Promise.all([
    import(address("loader.js")),
    import(address("runtime.js")),
    import(address("assembler.js")),
  ]);
  const python = await loader.loadPyodide({
    createPyodideModule: runtime.default,
    indexURL: `${address("runtime.wasm", "application/wasm")}#`, // the name that Pyodide adds falls in the fragment
    stdLibURL: address("standard.zip", "application/zip"),
    lockFileContents: new TextDecoder().decode(file("lock.json")),
    env: {
      PYTHONPATH: `${HOME}/lib`,
      XDG_CACHE_HOME: `${HOME}/cache`,
      PYDANTIC_DISABLE_PLUGINS: "1",
      RAPIDFUZZ_IMPLEMENTATION: "python",
    },
    fsInit: async (disk) => {
      install(disk, files);
      install(disk, unpack(packs.cardwright));
    },
  });
  addresses.forEach((each) => URL.revokeObjectURL(each));
  files.clear();

  python.registerJsModule("cardwright_engine", engine(assembler.compile));
  python
    .pyimport("cardwright.studio.site.later")
    .on_first_import(laterModules, () => install(python.FS, unpack(later())));
  return python;
}

/**
 * @param {Uint8Array<ArrayBuffer>} pack
 * @returns {Files}
 */
function filesOf(pack) {
  let at = pack.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  return new Map(index.map(([name, size]) => [name, pack.subarray(at, (at += size))]));
}

/**
 * @param {Pyodide["FS"]} disk
 * @param {Files} files
 */
function install(disk, files) {
  const made = new Set();
  for (const [name, data] of files) {
    if (!name.includes("/")) continue;
    const folder = `${HOME}/${name.slice(0, name.lastIndexOf("/"))}`;
    if (!made.has(folder)) disk.mkdirTree(folder);
    made.add(folder);
    disk.writeFile(`${HOME}/${name}`, data);
  }
}
