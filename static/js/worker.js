// Python lives here, so that the page never freezes. It sees a copy of what the page has stored.
import { startPython } from "./runtime.js";

/** @type {{ reset(stored: Map<string, string>): void, serve(request: string, upload?: ArrayBuffer): string }} */
let app;

/** @param {{ stored: Map<string, string>, installed: boolean, ios: boolean }} given */
async function start({ stored, installed, ios }) {
  self.avoidWasmGc = ios; // see site/patches.py
  const pyodide = await startPython((fraction) => postMessage({ progress: fraction }), installed);
  app = pyodide.pyimport("witsend.web.app").App(stored);
  // Objects made at start-up are never freed, so the garbage collector can skip them.
  pyodide.runPython("import gc; gc.freeze(); gc.set_threshold(5_000); gc.enable()");
}

/** @type {Record<string, (given: any) => unknown>} */
const tasks = {
  start,
  reset: (stored) => app.reset(stored),
  serve: ({ upload, ...request }) =>
    upload ? app.serve(JSON.stringify(request), upload) : app.serve(JSON.stringify(request)),
};

self.onmessage = async ({ data: { task, given } }) => {
  try {
    postMessage({ result: await tasks[task](given) });
  } catch (error) {
    postMessage({ error: String(Object(error).message ?? error) });
  }
};
