// The horrors found in a scenario: tapping words to name one, and switching a guessed loss.
import { all, announceInput, on, one } from "./dom.js";

/**
 * @param {string | undefined} id
 * @param {string} value
 */
function fill(id, value) {
  /** @type {HTMLInputElement} */
  const box = one(`#${id}`);
  box.value = value;
  announceInput(box);
}

/**
 * The first tap picks a word, and the second all from there to the word tapped. A third starts again.
 * @param {HTMLElement} word
 */
function pick(word) {
  const sentence = /** @type {HTMLElement} */ (word.parentElement);
  const [words, picked] = [all("span", sentence), all(".picked", sentence)];
  if (picked.length === 1 && picked[0] === word) {
    word.classList.remove("picked");
    return fill(sentence.dataset.names, "");
  }
  const ends = [word, picked.length === 1 ? picked[0] : word].map((end) => words.indexOf(end));
  const chosen = words.slice(Math.min(...ends), Math.max(...ends) + 1);
  for (const other of words) other.classList.toggle("picked", chosen.includes(other));
  const range = new Range();
  range.setStartBefore(chosen[0]);
  range.setEndAfter(chosen[chosen.length - 1]);
  const name = String(range);
  fill(sentence.dataset.names, name[0].toUpperCase() + name.slice(1));
}

export function connectFoundHorrors() {
  on("click", "[data-names] > span", pick);
  on("click", "[data-fills]", (/** @type {HTMLButtonElement} */ button) =>
    fill(button.dataset.fills, button.value),
  );
}
