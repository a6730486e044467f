// Runs pack.py in Pyodide, since only the Python that will run the bytecode can make it.
import { readFileSync } from "node:fs";
import process from "node:process";
import { loadPyodide } from "pyodide";

const [name = "", given = ""] = process.argv.slice(2);
/** @type {Record<string, string>} */
const places = JSON.parse(given);

// Without the columns of each instruction, which only tracebacks use, bytecode compresses far better.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
for (const [place, root] of Object.entries(places)) {
  python.FS.mkdirTree(`/build/${place}`);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, `/build/${place}`);
}
try {
  python.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
  python.globals.get("pack")(name);
} catch (error) {
  // Left to itself, Node would print the whole of Pyodide's one line of source.
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
