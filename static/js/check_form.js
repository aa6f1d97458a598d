// The check form: All and None, and folds that keep the horror and its witnesses in sight.

function tickWitnesses(button) {
  const boxes = button.closest(".who-saw").querySelectorAll("[type=checkbox]");
  for (const box of boxes) box.checked = button.dataset.tick === "all" && !("away" in box.dataset);
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
}

// Arrow keys pass through a list on their way, so only a tap folds the numbers away.
function foldNumbers(radio, tapped) {
  const numbers = document.getElementById("numbers");
  const isChip = radio.name === "_horror";
  const completes = radio.closest(".situations") || numbers.hasAttribute("data-lacking");
  if (!(isChip || (tapped && numbers.contains(radio) && radio.value && completes))) return;
  // Safari leaves the focus in a text box, whose text would then be kept over the horror's.
  if (isChip) radio.focus({ preventScroll: true });
  else numbers.querySelector("summary").focus({ preventScroll: true });
  numbers.open = false;
}

// Not every browser closes the other folds of one name, and none scrolls to the one that opens.
function showFold(fold) {
  for (const other of fold.parentElement.children) other.open = other === fold;
  if (fold.getBoundingClientRect().top > innerHeight / 2) fold.parentElement.scrollIntoView();
}

export function connectCheckForm() {
  let tapped = false;
  addEventListener("pointerdown", () => (tapped = true));
  addEventListener("keydown", () => (tapped = false));
  addEventListener("click", ({ target }) => {
    if (target.matches("#check [data-tick]")) tickWitnesses(target);
    else if (target.matches("#check [type=radio]")) foldNumbers(target, tapped);
  });
  addEventListener("input", ({ target }) => {
    if (target.matches("#check [name=_loss]")) document.getElementById("numbers").open = false;
  });
  addEventListener(
    "toggle",
    ({ target }) => target.matches("#check .folds > [open]") && showFold(target),
    { capture: true },
  );
}
