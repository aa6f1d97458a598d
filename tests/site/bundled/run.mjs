// Runs a Python script on a built site's own Pyodide and archives, as the worker would.
// Usage: node run.mjs SITE SCRIPT ARGUMENTS...  Each folder in MOUNTS (JSON) is mounted too.
import { readdirSync, readFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ENVIRONMENT, linkPydanticCore, unpack } from "../../../static/js/unpack.js";

const [site, script, ...args] = process.argv.slice(2);
const folder = (prefix) =>
  join(
    site,
    readdirSync(site).find((name) => name.startsWith(prefix)),
  );
const runtime = folder("python-");

// Under Node, Pyodide would look for the `ws` package beside itself, for sockets.
globalThis.require = (await import("node:module")).createRequire(import.meta.url);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({
  indexURL: runtime,
  lockFileURL: require.resolve("pyodide/pyodide-lock.json"),
  stdLibURL: devNull,
  env: { ...ENVIRONMENT, PYTHONDONTWRITEBYTECODE: "1" },
  fsInit: (FS) => {
    unpack(FS, readFileSync(join(runtime, "library.tar")));
    unpack(FS, readFileSync(join(folder("app-"), "app.tar")));
  },
}).catch(fail);
const core = await WebAssembly.compile(readFileSync(join(runtime, "pydantic_core.wasm")));
await linkPydanticCore(pyodide, core);

for (const [inside, outside] of Object.entries(JSON.parse(process.env.MOUNTS))) {
  pyodide.mountNodeFS(inside, outside);
}
try {
  pyodide.pyimport("sys").argv = pyodide.toPy([script, ...args]);
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  fail(error);
}

function fail(error) {
  console.error(error.message);
  process.exit(1);
}
