// Defines `<players-view data-sent="…">`, which shows a players' view on one of the GM's screens.
/** @import { Options } from "./players/page.js" */
import { h } from "./players/elements.js";

/**
 * Links one of the built style sheets, and waits until it has come or failed.
 * @param {ParentNode} parent
 * @param {string} name
 */
export function stylesheet(parent, name) {
  const link = h("link", {
    rel: "stylesheet",
    href: `${new URL(`../css/${name}`, import.meta.url)}`,
  });
  parent.append(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

/**
 * Mounts the players' drawing in a shadow root, so that its ids and styles meet none of the GM's.
 * Its script and styles are fetched on first use.
 * @param {HTMLElement} host
 * @param {Options} [options]
 */
export async function embed(host, options) {
  const shadow = host.attachShadow({ mode: "open" });
  const styled = stylesheet(shadow, "players.css");
  const holder = shadow.appendChild(h("div"));
  const [{ mount }] = await Promise.all([import("./players/mount.js"), styled]);
  return mount(holder, options);
}

export function definePlayersView() {
  customElements.define(
    "players-view",
    class extends HTMLElement {
      static observedAttributes = ["data-sent"];
      /** @type {ReturnType<typeof embed> | undefined} */
      #page;

      connectedCallback() {
        this.#page ??= embed(this, { printed: "printed" in this.dataset });
        this.attributeChangedCallback();
      }

      async attributeChangedCallback() {
        (await this.#page)?.draw(JSON.parse(this.dataset.sent ?? ""));
      }
    },
  );
}
