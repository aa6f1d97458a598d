// The banners and toasts that lie outside any screen.
import { first, one } from "./dom.js";

let fading = 0;

/**
 * Shows or hides a banner, with a sentence for its `data-text` slot.
 * @param {string} id
 * @param {boolean} showing
 */
export function notice(id, showing, text = "") {
  const banner = one(`#${id}`);
  banner.hidden = !showing;
  const slot = first("[data-text]", banner);
  if (slot && slot.textContent !== text) slot.textContent = text;
}

/** @param {string} message */
export function toast(message) {
  clearTimeout(fading);
  one("#toast").textContent = message;
  if (message) fading = setTimeout(toast, 3000 + 40 * message.length, "");
}

/**
 * For screen readers only.
 * @param {string} text
 */
export function speak(text) {
  one("#spoken").textContent = text;
}

/** @param {number} fraction */
export function progress(fraction) {
  one("#loading").hidden = false;
  one("#loading progress").setAttribute("value", String(fraction));
  one("#loading-text").textContent =
    fraction < 1 ? `Fetching the rules… ${Math.floor(fraction * 100)}%` : "Lighting the lamp…";
}
