// The roll sheet: its keypad, and keeping the GM's place while answers are drawn.

let openedMeanwhile; // the id of a row's radio, tapped while an answer was on its way

const isBusy = () => document.documentElement.hasAttribute("data-busy");

// A number that no further digit could extend is whole, so it needs no Enter.
function isWhole(text, most) {
  return Number(text) * 10 > most || (text.length === 2 && text.startsWith("0"));
}

function pressKey({ form, dataset: { key } }) {
  const input = form.querySelector("[type=text]");
  const kept = input.hasAttribute("aria-invalid") && key ? "" : input.value;
  input.removeAttribute("aria-invalid");
  input.value = key ? kept + key : kept.slice(0, -1);
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (key && isWhole(input.value, Number(input.dataset.most))) form.requestSubmit();
}

function keepPlace({ detail: { inPlace } }) {
  const wanted = openedMeanwhile && document.getElementById(openedMeanwhile);
  if (inPlace) openedMeanwhile = undefined;
  else if (wanted) {
    wanted.checked = true;
    wanted.focus({ preventScroll: true });
  }
  const row = document.querySelector(".row-head :checked")?.closest("li");
  if (!inPlace) row?.scrollIntoView({ block: "nearest" });
}

function note({ target }) {
  if (target.matches(".row-head input")) {
    if (isBusy()) openedMeanwhile = target.id;
    target.closest("li").scrollIntoView({ block: "nearest" });
  } else if (target.closest("[data-key]")) pressKey(target.closest("[data-key]"));
}

// On a laptop every row is open, and the one that is typed in is the GM's place.
function followFocus({ target }) {
  if (!target.matches?.(".pad [type=text]")) return;
  target.closest("li").querySelector(".row-head input").checked = true;
}

// Enter or a digit on a row goes to its box. Enter would otherwise press "Roll the rest".
function enterRow(event) {
  if (!event.target.matches(".row-head input") || !/^(Enter|\d)$/.test(event.key)) return;
  if (event.key === "Enter") event.preventDefault();
  event.target.closest("li").querySelector(".pad [type=text]")?.focus();
}

export function connectRollSheet() {
  addEventListener("click", note);
  addEventListener("keydown", enterRow);
  addEventListener("focusin", followFocus);
  addEventListener("drawn", keepPlace);
  addEventListener("submit", ({ submitter }) => {
    openedMeanwhile = undefined;
    if (submitter?.matches(".faces > [value]")) submitter.classList.add("chosen");
  });
}
