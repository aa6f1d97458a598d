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
    // This must come first: starting takes `fetch` away for a while.
    installed ? parts.then(fetchCore) : fetchCore(),
    parts.then((fetched) => startInterpreter(runtime, fetched)),
  ]);
  await linkPydanticCore(pyodide, core);
  return pyodide;
}

function fetchInterpreter(downloads, runtime) {
  return Promise.all([
    downloads.wasm(new URL("pyodide.asm.wasm", runtime)),
    downloads.script(new URL("pyodide.mjs", runtime)),
    downloads.script(new URL("pyodide.asm.mjs", runtime)),
    downloads.bytes(new URL("library.tar", runtime)),
    downloads.bytes(new URL("../app.tar", import.meta.url)),
  ]);
}

function startInterpreter(runtime, [wasm, { loadPyodide }, emscripten, ...archives]) {
  return withCompiled(wasm, () =>
    loadPyodide({
      indexURL: runtime.href,
      createPyodideModule: emscripten.default,
      lockFileContents: { info: BUNDLE.pyodide, packages: {} },
      env: ENVIRONMENT,
      fsInit: (FS) => {
        for (const archive of archives) unpack(FS, archive);
      },
    }),
  );
}

// Pyodide fetches its WebAssembly and standard library itself, with no progress, and waits for
// ever if the first fails. It has no option to hand them over, so while it loads, its two
// requests get an empty answer and it is given the module that is compiled already.
async function withCompiled(module, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async () => new Response();
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiated = WebAssembly.instantiate(module, imports);
        instantiated.catch(reject);
        return instantiated.then((instance) => ({ instance, module }));
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
