// Guards against a mis-tap when a player's answer redraws the screen just as the GM taps.
import { all, first } from "./dom.js";

const REACTION_MS = 400;

/**
 * Each visible button, with a key that changes if its place or its meaning does.
 * @returns {[HTMLButtonElement, string][]}
 */
function buttons() {
  /** @type {HTMLButtonElement[]} */
  const found = all("main button");
  return found.flatMap((button) => {
    const { x, y, width } = button.getBoundingClientRect();
    const question = first("[name=_question]", button.form)?.getAttribute("value");
    const meaning = [
      button.form?.getAttribute("action"),
      question,
      button.value,
      button.textContent,
    ];
    return width ? [[button, String([Math.round(x), Math.round(y), ...meaning])]] : [];
  });
}

/**
 * Runs `draw`. A button that was not in that very place before takes no tap for a moment.
 * @param {() => void} draw
 */
export function pauseMovedControls(draw) {
  const before = new Set(buttons().map(([, text]) => text));
  draw();
  for (const [button, text] of buttons()) {
    // An animation, because the next drawing would remove an attribute.
    if (!before.has(text)) button.animate({ pointerEvents: ["none", "none"] }, REACTION_MS);
  }
}
