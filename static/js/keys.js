// Keys for the common actions. A control names its key in `aria-keyshortcuts`, and shows it.
import { all } from "./dom.js";

// A letter is text in any of these. An empty box for dice takes only digits, so a key works there.
const TAKES_LETTERS =
  "textarea, select, dialog *, input:not([type=radio], [type=checkbox], .pad :placeholder-shown)";

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (ctrlKey || metaKey || altKey || repeat || !/^[a-z]$/i.test(key)) return;
  if (target instanceof Element && target.matches(TAKES_LETTERS)) return;
  const control = all(`[aria-keyshortcuts=${key.toUpperCase()}]`).find(
    (one) => one.getClientRects().length,
  );
  if (!control) return;
  event.preventDefault();
  control.click();
}

export function connectKeys() {
  addEventListener("keydown", press);
}
