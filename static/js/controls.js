// Controls that need no Python: steppers, printing, and the guard on double taps.
import { connectCheckForm } from "./check_form.js";
import { announceInput, on, one } from "./dom.js";
import { connectFoundHorrors } from "./found_horrors.js";
import { connectGameEditor } from "./game_editor.js";
import { connectKeys } from "./keys.js";
import { connectRollSheet } from "./roll_sheet.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;
// Smaller on the roll sheet, where quick taps on neighbouring keys are normal.
const SAME_KEY_PX = 22;
const CHANGES_THE_SCREEN =
  "a, button:not([type=button]), [data-key], .row-head input, .situations [type=radio]";
/** @type {{ target: Element, event: MouseEvent } | undefined} */
let lastTap;
let finger = false;

/**
 * Whether this is the second of a double tap, which would land on the next screen's controls.
 * @param {Element} target
 * @param {MouseEvent} event
 */
function isSecondTap(target, { timeStamp, clientX, clientY, detail }) {
  if (!lastTap) return false;
  if (target.closest("[data-key]") && lastTap.target.closest("[data-key]")) return false; // as in 55
  const near = target.closest(".roll-sheet") ? SAME_KEY_PX : DOUBLE_TAP_PX;
  return (
    (detail > 1 || (finger && detail > 0)) &&
    timeStamp - lastTap.event.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - lastTap.event.clientX, clientY - lastTap.event.clientY) < near
  );
}

/**
 * @param {Element} target
 * @param {MouseEvent} event
 */
function guard(target, event) {
  if (isSecondTap(target, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.closest(CHANGES_THE_SCREEN)) lastTap = { target, event };
}

/** @param {HTMLElement} button */
function step(button) {
  /** @type {HTMLInputElement} */
  const input = one("input", button.parentElement);
  const value = Number.parseInt(input.value.replace("−", "-"), 10) || 0;
  input.value = String(value + Number(button.dataset.step));
  announceInput(input);
}

export function connectControls() {
  addEventListener("pointerdown", ({ pointerType }) => {
    finger = pointerType === "touch";
  });
  on("click", "*", guard, { capture: true });
  on("click", "button[data-step]", step);
  on("click", "button[data-print]", () => print());
  on("change", "[data-submit-on-change]", (control) => control.closest("form")?.requestSubmit());
  // Enter in a search box must not roll the dice.
  on("keydown", "[data-no-submit]", (_, event) => event.key === "Enter" && event.preventDefault());
  connectCheckForm();
  connectKeys();
  connectGameEditor();
  connectFoundHorrors();
  connectRollSheet();
}
