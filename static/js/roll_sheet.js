// The roll sheet: its keypad, and keeping the GM's place while answers are drawn.
import { announceInput, first, on, one } from "./dom.js";

let openedMeanwhile = ""; // the id of a row's radio, tapped while an answer was on its way

const isBusy = () => document.documentElement.hasAttribute("data-busy");

/**
 * Whether no further digit could extend a number, so that it needs no Enter.
 * @param {string} text
 * @param {number} most
 */
function isWhole(text, most) {
  return Number(text) * 10 > most || (text.length === 2 && text.startsWith("0"));
}

/** @param {HTMLButtonElement} button */
function pressKey({ form, dataset: { key } }) {
  /** @type {HTMLInputElement} */
  const input = one("[type=text]", form);
  const kept = input.hasAttribute("aria-invalid") && key ? "" : input.value;
  input.removeAttribute("aria-invalid");
  input.value = key ? kept + key : kept.slice(0, -1);
  announceInput(input);
  if (key && isWhole(input.value, Number(input.dataset.most))) form?.requestSubmit();
}

/** @param {WindowEventMap["drawn"]} event */
function keepPlace({ detail: { inPlace } }) {
  const wanted = document.getElementById(openedMeanwhile);
  if (inPlace) openedMeanwhile = "";
  else if (wanted instanceof HTMLInputElement) {
    wanted.checked = true;
    wanted.focus({ preventScroll: true });
  }
  if (!inPlace) first(".row-head :checked")?.closest("li")?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} radio */
function openRow(radio) {
  if (isBusy()) openedMeanwhile = radio.id;
  radio.closest("li")?.scrollIntoView({ block: "nearest" });
}

/**
 * On a laptop every row has a box, and typing in one opens that row.
 * @param {HTMLElement} box
 */
function followFocus(box) {
  /** @type {HTMLInputElement} */
  const radio = one(".row-head input", box.closest("li"));
  radio.checked = true;
}

/**
 * Enter or a digit on a row goes to its box. Enter would otherwise press "Roll the rest".
 * @param {HTMLElement} radio
 * @param {KeyboardEvent} event
 */
function enterRow(radio, event) {
  if (!/^(Enter|\d)$/.test(event.key)) return;
  if (event.key === "Enter") event.preventDefault();
  first(".pad [type=text]", radio.closest("li"))?.focus();
}

export function connectRollSheet() {
  on("click", ".row-head input", openRow);
  on("click", "[data-key]", pressKey);
  on("keydown", ".row-head input", enterRow);
  on("focusin", ".pad [type=text]", followFocus);
  addEventListener("drawn", keepPlace);
  addEventListener("submit", ({ submitter }) => {
    openedMeanwhile = "";
    if (submitter?.matches(".faces > [value]")) submitter.classList.add("chosen");
  });
}
