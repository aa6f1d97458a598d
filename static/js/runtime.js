// Starts Python in the worker. The build supplies BUNDLE: the runtime's folder and file sizes.
import { DownloadError, startDownloads } from "./downloads.js";
import { ENVIRONMENT, linkPydanticCore, unpack } from "./unpack.js";

/** @typedef {ReturnType<typeof startDownloads>} Downloads */

const RUNTIME = new URL(`../../${BUNDLE.runtime}/`, import.meta.url);
const SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => new URL(name, RUNTIME));

// These load while the page is still reading its storage. A failure is reported by the start.
for (const { href } of SCRIPTS) import(href).catch(() => {});

/**
 * Resolves to a Pyodide in which `import witsend` works, or rejects with a sentence saying why
 * not. `onProgress` is told how much has been downloaded, from 0 to 1.
 * @param {(fraction: number) => void} onProgress
 * @param {boolean} installed
 */
export async function startPython(onProgress, installed) {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly switched off, as Lockdown Mode does.");
  }
  const downloads = startDownloads(BUNDLE.sizes, onProgress, installed);
  try {
    return await Promise.race([boot(downloads), downloads.stalled]);
  } catch (cause) {
    if (cause instanceof DownloadError) throw cause;
    const reason = Object(cause).message ?? cause;
    throw new Error(`Python could not start in this browser (${reason}).`, { cause });
  } finally {
    downloads.stop();
  }
}

/** @param {Downloads} downloads */
async function boot(downloads) {
  const archives = Promise.all([
    downloads.bytes(new URL("library.tar", RUNTIME)),
    downloads.bytes(new URL("../app.tar", import.meta.url)),
  ]);
  const [core, pyodide] = await Promise.all([
    downloads.wasm(new URL("pydantic_core.wasm", RUNTIME)),
    startInterpreter(downloads, archives),
    archives,
  ]);
  await linkPydanticCore(pyodide, core);
  return pyodide;
}

/**
 * @param {Downloads} downloads
 * @param {Promise<Uint8Array[]>} archives
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function startInterpreter(downloads, archives) {
  const [, { loadPyodide }, emscripten] = await Promise.all([
    // Pyodide fetches its WebAssembly itself, with no progress, and waits for ever if that fails.
    // So on a first visit it is downloaded here, and Pyodide then finds it in the browser's cache.
    downloads.toCache(new URL("pyodide.asm.wasm", RUNTIME)),
    ...SCRIPTS.map((url) => downloads.script(url)),
  ]);
  return loadPyodide({
    indexURL: RUNTIME.href,
    createPyodideModule: emscripten.default,
    lockFileContents: { info: BUNDLE.pyodide, packages: {} },
    env: ENVIRONMENT,
    fsInit: async (/** @type {import("pyodide").PyodideAPI["FS"]} */ FS) => {
      for (const archive of await archives) unpack(FS, archive);
    },
  });
}
