// Python lives here, so that the page never freezes. It sees a copy of what the page has stored.
import { startPython } from "./runtime.js";

/** @type {{ reset(stored: Map<string, string>): void, serve(request: string, upload?: ArrayBuffer): import("pyodide/ffi").PyProxy }} */
let app;
let collectGarbage = () => {};

/** @param {{ stored: Map<string, string>, installed: boolean, ios: boolean }} given */
async function start({ stored, installed, ios }) {
  self.avoidWasmGc = ios; // see site/patches.py
  const pyodide = await startPython((fraction) => postMessage({ progress: fraction }), installed);
  app = pyodide.pyimport("witsend.web.app").App(stored);
  // Nearly all that is made until the first screen stays, so the garbage collector can skip it.
  collectGarbage = () => {
    collectGarbage = () => {};
    pyodide.runPython("import gc; gc.freeze(); gc.set_threshold(5_000); gc.enable()");
  };
}

/**
 * Python answers in bytes, because Pyodide copies a text one character at a time.
 * @param {{ upload?: ArrayBuffer }} request
 */
function serve({ upload, ...request }) {
  const answer = app.serve(JSON.stringify(request), upload);
  try {
    return new TextDecoder().decode(answer.toJs());
  } finally {
    answer.destroy();
  }
}

/** @type {Record<string, (given: any) => unknown>} */
const tasks = {
  start,
  reset: (stored) => app.reset(stored),
  serve,
};

self.onmessage = async ({ data: { task, given } }) => {
  try {
    postMessage({ result: await tasks[task](given) });
    if (task === "serve") collectGarbage();
  } catch (error) {
    postMessage({ error: String(Object(error).message ?? error) });
  }
};
