// Puts the build's files where Python imports from them.

const ROOT = "/python";

/** Python's environment. With no time zone path, it does not go looking for one. */
export const ENVIRONMENT = { PYTHONPATH: ROOT, PYTHONTZPATH: "" };

const BLOCK = 512;
const decoder = new TextDecoder();

/**
 * Unpacks an archive without copying: the files keep pointing into `tar`.
 * @param {import("pyodide").PyodideAPI["FS"]} FS
 * @param {Uint8Array} tar
 */
export function unpack(FS, tar) {
  /** @type {(start: number, length: number) => string} */
  const field = (start, length) => {
    const bytes = tar.subarray(start, start + length);
    const end = bytes.indexOf(0);
    return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
  };
  const folders = new Set();
  for (let header = 0; tar[header]; ) {
    const path = [ROOT, field(header + 345, 155), field(header, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(header + 124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    const start = header + BLOCK;
    FS.writeFile(path, tar.subarray(start, start + size), { canOwn: true });
    header = start + Math.ceil(size / BLOCK) * BLOCK;
  }
}

/**
 * Makes pydantic's core importable from a compiled module, as Emscripten's own preloading does.
 * Left to `import`, it would be compiled there and then, which is slow in WebKit.
 * @param {{ FS: import("pyodide").PyodideAPI["FS"], _module?: any }} pyodide Emscripten's part has no types.
 * @param {WebAssembly.Module} module
 */
export async function linkPydanticCore({ FS, _module: emscripten }, module) {
  const path = `${ROOT}/pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so`;
  const flags = { loadAsync: true, nodelete: true };
  emscripten.preloadedWasm[path] = await emscripten.loadWebAssemblyModule(module, flags, path, {});
  FS.mkdirTree(`${ROOT}/pydantic_core`);
  FS.writeFile(path, "preloaded"); // Python only needs to find that it exists
}
