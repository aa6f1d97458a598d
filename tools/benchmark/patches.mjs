// Starts the app on each of several libraries by turns, and prints every import's time.
// Usage: node patches.mjs FOLDER LIBRARIES STARTS
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ENVIRONMENT, linkPydanticCore, unpack } from "../../static/js/unpack.js";

const FIRST_SCREEN = `
import witsend.web.app as web
from witsend.web.sample.party import sample_party
app = web.App({})
app.handle(web.Request("GET", "/c/" + app.storage.add(sample_party("palladium")).id))`;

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

/** Starts once, and gives the milliseconds that each module's own import took. */
async function start(library) {
  const took = {};
  const archives = [read(`library-${library}.tar`), read(`app-${library}.tar`)];
  const pyodide = await loadPyodide({
    indexURL: folder,
    lockFileURL: require.resolve("pyodide/pyodide-lock.json"),
    stdLibURL: devNull,
    env: { ...ENVIRONMENT, PYTHONPROFILEIMPORTTIME: "1" },
    fsInit: (FS) => archives.map((archive) => unpack(FS, archive)),
    stderr(line) {
      const [, own, name] = line.match(/(\d+) \|.*\| +(\S+)$/) ?? [];
      // Templates load under a name that differs with each start.
      if (name && !name.startsWith("_jinja2")) took[name] = own / 1000;
    },
  });
  await linkPydanticCore(pyodide, core);
  pyodide.runPython(FIRST_SCREEN);
  return took;
}

const times = Array.from({ length: libraries }, () => []);
for (let turn = 0; turn < starts; turn++) {
  for (const [library, kept] of times.entries()) kept.push(await start(library));
}
console.log(JSON.stringify(times));
