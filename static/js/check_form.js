// The check form: All and None, and folds that keep the horror and its witnesses in sight.
import { all, announceInput, on, one } from "./dom.js";

/** @returns {HTMLDetailsElement} */
const numbersFold = () => one("#numbers");

/** @param {HTMLElement} button */
function tickWitnesses(button) {
  /** @type {HTMLInputElement[]} */
  const boxes = all("[type=checkbox]", button.closest(".who-saw"));
  for (const box of boxes) box.checked = button.dataset.tick === "all" && !("away" in box.dataset);
  announceInput(boxes[0]);
}

/**
 * Folds the numbers away after a tap, but not for arrow keys, which only pass through a list.
 * @param {HTMLInputElement} radio
 * @param {boolean} tapped
 */
function foldNumbers(radio, tapped) {
  const numbers = numbersFold();
  const isChip = radio.name === "_horror";
  const completes = radio.closest(".situations") || numbers.hasAttribute("data-lacking");
  if (!(isChip || (tapped && numbers.contains(radio) && radio.value && completes))) return;
  // Safari leaves the focus in a text box, whose text would then be kept over the horror's.
  (isChip ? radio : one("summary", numbers)).focus({ preventScroll: true });
  numbers.open = false;
}

/**
 * Closes the other folds, and scrolls to one that the GM has opened if it is low on the screen.
 * @param {HTMLDetailsElement} fold
 */
function showFold(fold) {
  /** @type {HTMLDetailsElement[]} */
  const folds = all("#check .folds > details");
  for (const other of folds) other.open = other === fold;
  const isLow = fold.getBoundingClientRect().top > innerHeight / 2;
  if (isLow && fold.matches(":hover, :focus-within")) fold.parentElement?.scrollIntoView();
}

export function connectCheckForm() {
  let tapped = false;
  addEventListener("pointerdown", () => (tapped = true));
  addEventListener("keydown", () => (tapped = false));
  on("click", "#check [data-tick]", tickWitnesses);
  on("click", "#check [type=radio]", (/** @type {HTMLInputElement} */ radio) =>
    foldNumbers(radio, tapped),
  );
  on("input", "#check [name=_loss]", () => (numbersFold().open = false));
  on(
    "toggle",
    "#check .folds > [open]",
    (/** @type {HTMLDetailsElement} */ fold, { target }) => fold === target && showFold(fold),
    { capture: true },
  );
}
