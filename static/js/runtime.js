// Starts Python in the worker. The build supplies BUNDLE: the runtime's folder and file sizes.
import { DownloadError, startDownloads } from "./downloads.js";
import { ENVIRONMENT, linkPydanticCore, unpack } from "./unpack.js";

/**
 * Resolves to a Pyodide in which `import witsend` works, or rejects with a sentence saying why
 * not. `onProgress` is told how much has been downloaded, from 0 to 1.
 */
export async function startPython(onProgress, installed) {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly switched off, as Lockdown Mode does.");
  }
  const downloads = startDownloads(BUNDLE.sizes, onProgress, installed);
  try {
    return await Promise.race([boot(downloads, installed), downloads.stalled]);
  } catch (cause) {
    if (cause instanceof DownloadError) throw cause;
    const reason = cause?.message ?? cause;
    throw new Error(`Python could not start in this browser (${reason}).`, { cause });
  } finally {
    downloads.stop();
  }
}

async function boot(downloads, installed) {
  const runtime = new URL(`../../${BUNDLE.runtime}/`, import.meta.url);
  const parts = fetchInterpreter(downloads, runtime);
  const fetchCore = () => downloads.wasm(new URL("pydantic_core.wasm", runtime));
  const [core, pyodide] = await Promise.all([
    // From disk, the processor is the limit, so the interpreter has it to itself first.
    installed ? parts.then(fetchCore) : fetchCore(),
    parts.then((fetched) => startInterpreter(runtime, fetched)),
  ]);
  await linkPydanticCore(pyodide, core);
  return pyodide;
}

// Pyodide fetches its WebAssembly itself, with no progress, and waits for ever if that fails.
// So on a first visit it is downloaded here, and Pyodide then finds it in the browser's cache.
function fetchInterpreter(downloads, runtime) {
  return Promise.all([
    downloads.toCache(new URL("pyodide.asm.wasm", runtime)),
    downloads.script(new URL("pyodide.mjs", runtime)),
    downloads.script(new URL("pyodide.asm.mjs", runtime)),
    downloads.bytes(new URL("library.tar", runtime)),
    downloads.bytes(new URL("../app.tar", import.meta.url)),
  ]);
}

function startInterpreter(runtime, [, { loadPyodide }, emscripten, ...archives]) {
  return loadPyodide({
    indexURL: runtime.href,
    createPyodideModule: emscripten.default,
    lockFileContents: { info: BUNDLE.pyodide, packages: {} },
    env: ENVIRONMENT,
    fsInit: (FS) => {
      for (const archive of archives) unpack(FS, archive);
    },
  });
}
