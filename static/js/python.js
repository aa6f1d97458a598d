// The page's end of the worker: one task at a time, and a fresh start if it crashes or hangs.
import { IOS } from "./device.js";
import { guardStart } from "./start_guard.js";

const START_PATIENCE = 75_000; // since the last sign of progress
const PATIENCE = 15_000;
const LAST_PATIENCE = 300_000; // a slow phone may need this for a very large import

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown> | undefined} */
  #started;
  /** @type {{ resolve: (result: string) => void, reject: (error: Error) => void } | undefined} */
  #waiting;
  #timer = 0;
  #previewing = false; // a restart would lose the import that the GM is about to confirm

  /**
   * `stored()` gives what Python should find in storage, unsaved changes included.
   * @param {() => Map<string, string>} stored
   * @param {(fraction: number) => void} onProgress
   */
  constructor(stored, onProgress) {
    this.stored = stored;
    this.onProgress = onProgress;
  }

  /** Resolves once Python is running. After a failure, the next call tries again. */
  start() {
    this.#started ??= guardStart(() => this.#launch()).catch((error) => {
      this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  /**
   * Python's answer. Nothing is stored until it comes, so asking twice is safe.
   * @param {AppRequest} request
   * @returns {Promise<AppResponse>}
   */
  async serve(request) {
    await this.start();
    const patience = this.#previewing ? LAST_PATIENCE : PATIENCE;
    const answer = await this.#call("serve", request, patience).catch(async () => {
      await this.start();
      return this.#call("serve", request, LAST_PATIENCE);
    });
    /** @type {AppResponse} */
    const response = JSON.parse(answer);
    this.#previewing = response.previewing ?? this.#previewing;
    return response;
  }

  /** Hands Python the storage afresh. If that fails, so does its next start. */
  async reset() {
    await this.start();
    await this.#call("reset", this.stored(), PATIENCE).catch(() => {});
  }

  #launch() {
    this.#worker =
      window.earlyWorker ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    delete window.earlyWorker; // boot.js made it
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) {
        this.#giveUpIn(START_PATIENCE);
        this.onProgress(data.progress);
      } else if ("error" in data) this.#stop(data.error);
      else this.#waiting?.resolve(data.result);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stop(event.message || "Part of the app could not be downloaded. Check your signal.");
    };
    const installed = Boolean(navigator.serviceWorker?.controller);
    return this.#call("start", { stored: this.stored(), installed, ios: IOS }, START_PATIENCE);
  }

  /**
   * @param {"start" | "reset" | "serve"} task
   * @param {unknown} given
   * @param {number} patience
   * @returns {Promise<string>}
   */
  async #call(task, given, patience) {
    this.#giveUpIn(patience);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.#worker?.postMessage({ task, given });
      });
    } finally {
      clearTimeout(this.#timer);
    }
  }

  /** @param {number} patience */
  #giveUpIn(patience) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#stop("Python stopped answering."), patience);
  }

  /** @param {string} reason */
  #stop(reason) {
    this.#worker?.terminate();
    this.#started = undefined;
    this.#waiting?.reject(new Error(reason.trim().split("\n").at(-1)));
  }
}
