// The banners and passing messages that lie outside any screen.

const byId = (id) => document.getElementById(id);
let fading;

/** Shows or hides a banner, with a sentence for its `data-text` slot. */
export function notice(id, showing, text = "") {
  const banner = byId(id);
  banner.hidden = !showing;
  const slot = banner.querySelector("[data-text]");
  if (slot && slot.textContent !== text) slot.textContent = text;
}

export function toast(message) {
  clearTimeout(fading);
  byId("toast").textContent = message;
  if (message) fading = setTimeout(toast, 3000 + 40 * message.length, "");
}

/** For screen readers only. */
export function speak(text) {
  byId("spoken").textContent = text;
}

export function progress(fraction) {
  byId("loading").hidden = false;
  byId("loading").querySelector("progress").value = fraction;
  byId("loading-text").textContent =
    fraction < 1 ? `Fetching the rules… ${Math.floor(fraction * 100)}%` : "Lighting the lamp…";
}
