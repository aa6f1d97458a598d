// Lets one tab host a table: the one that the GM used last. Web Locks are absent over plain HTTP,
// and would leave the table with a tab that the phone has frozen.

const USED = ["pointerdown", "keydown", "focus", "pageshow"];

export class HostingTab {
  mine = false;
  #since = 0;
  #channel;
  #onChange;
  #stop = new AbortController();

  /**
   * @param {string} name
   * @param {(why: {closing?: boolean}) => void} onChange follows each change of `mine`.
   *   `closing` means that the page is going
   */
  constructor(name, onChange) {
    this.#onChange = onChange;
    this.#channel = new BroadcastChannel(`witsend-host:${name}`);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    const options = { capture: true, signal: this.#stop.signal };
    for (const event of USED) addEventListener(event, () => this.take(), options);
    addEventListener("visibilitychange", () => document.hidden || this.take(), options);
    addEventListener("pagehide", () => this.#leave(), options);
  }

  take() {
    if (this.mine) return;
    this.#since = Math.max(Date.now(), this.#since + 1) + Math.random();
    this.#channel.postMessage({ since: this.#since });
    this.#set(true);
  }

  /** Stops competing to host, and lets any other tab do so. */
  end() {
    this.#stop.abort();
    if (this.mine) this.#channel.postMessage({ left: true });
    this.mine = false;
    this.#channel.close();
  }

  #leave() {
    if (!this.mine) return;
    this.#channel.postMessage({ left: true });
    this.#set(false, { closing: true });
  }

  /** @param {{since: number, left?: boolean}} message */
  #hear({ since, left }) {
    if (left) this.take();
    else if (since > this.#since) {
      this.#since = since;
      this.#set(false);
    } else if (this.mine) this.#channel.postMessage({ since: this.#since });
  }

  /** @param {boolean} mine */
  #set(mine, why = {}) {
    if (mine === this.mine) return;
    this.mine = mine;
    this.#onChange(why);
  }
}
