// Starts the app on each of several libraries by turns, and prints every start's time as JSON.
// Usage: node --expose-gc patches.mjs FOLDER LIBRARIES STARTS
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ENVIRONMENT, linkPydanticCore, unpack } from "../../static/js/unpack.js";

const WARM_UPS = 2;
const FIRST_SCREEN = `
import witsend.web.app as web
web.App({}).handle(web.Request("POST", "/home/sample"))`;

const [folder, libraries, starts] = process.argv.slice(2);
const read = (name) => readFileSync(join(folder, name));
globalThis.require = createRequire(import.meta.url);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));

// A browser keeps compiled WebAssembly between visits, so it is compiled only once here too.
const module = await WebAssembly.compile(read("pyodide.asm.wasm"));
const core = await WebAssembly.compile(read("pydantic_core.wasm"));
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (source, imports) =>
  source.length > 1e6
    ? { module, instance: await instantiate(module, imports) }
    : instantiate(source, imports);

async function start(library) {
  const archives = [read(`${library}.tar`), read("app.tar")];
  globalThis.gc(); // so that no start pays for the one before it
  const began = performance.now();
  const pyodide = await loadPyodide({
    indexURL: folder,
    lockFileURL: require.resolve("pyodide/pyodide-lock.json"),
    stdLibURL: devNull,
    env: ENVIRONMENT,
    fsInit: (FS) => archives.map((archive) => unpack(FS, archive)),
  });
  await linkPydanticCore(pyodide, core);
  pyodide.runPython(FIRST_SCREEN);
  return performance.now() - began;
}

const times = Array.from({ length: libraries }, () => []);
for (let turn = -WARM_UPS; turn < starts; turn++) {
  for (const [library, kept] of times.entries()) {
    const took = await start(library);
    if (turn >= 0) kept.push(took);
  }
}
console.log(JSON.stringify(times));
