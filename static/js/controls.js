// Controls that need no Python: steppers, printing, and the guard on double taps.
import { connectCheckForm } from "./check_form.js";
import { connectRollSheet } from "./roll_sheet.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;
const SAME_KEY_PX = 22; // on the roll sheet, where a quick tap on the next key is meant
const CHANGES_THE_SCREEN =
  "a, button:not([type=button]), [data-key], .row-head input, .situations [type=radio]";
let lastTap;
let finger = false;

// The second tap would land on whatever the first one has just put under the finger.
function isSecondTap({ timeStamp, clientX, clientY, detail, target }) {
  if (target.closest("[data-key]") && lastTap?.target.closest("[data-key]")) return false; // as in 55
  const near = target.closest(".sheet") ? SAME_KEY_PX : DOUBLE_TAP_PX;
  return (
    lastTap &&
    (detail > 1 || (finger && detail > 0)) &&
    timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < near
  );
}

function guard(event) {
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest(CHANGES_THE_SCREEN)) lastTap = event;
}

function press({ target }) {
  const button = target.closest("button");
  const { step, print: prints } = button?.dataset ?? {};
  if (step) {
    const input = button.parentElement.querySelector("input");
    input.value = (Number.parseInt(input.value.replace("−", "-"), 10) || 0) + Number(step);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (prints !== undefined) print();
}

export function connectControls() {
  addEventListener("pointerdown", ({ pointerType }) => {
    finger = pointerType === "touch";
  });
  addEventListener("click", guard, { capture: true });
  addEventListener("click", press);
  addEventListener("change", ({ target }) => {
    if (target.closest("[data-submit-on-change]")) target.form.requestSubmit();
  });
  addEventListener("keydown", (event) => {
    // Enter in a search box must not roll the dice.
    if (event.key === "Enter" && event.target.matches("[data-no-submit]")) event.preventDefault();
  });
  connectCheckForm();
  connectRollSheet();
}
