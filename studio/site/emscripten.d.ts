/** Pyodide has these, which Emscripten's own types leave out. */
declare namespace FS {
  const filesystems: { NODEFS: Emscripten.FileSystemType };
}
