// Controls that need no Python: steppers, the keypad, printing, and the guard on double taps.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;
let lastTap;
let finger = false;

// The second tap would land on whatever the first one has just put under the finger.
function isSecondTap(event) {
  const { timeStamp, clientX, clientY, detail } = event;
  return (
    lastTap &&
    (detail > 1 || (finger && detail > 0)) &&
    timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PX
  );
}

function guard(event) {
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("a, button:not([type=button])")) lastTap = event;
}

function type(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function press({ target }) {
  const button = target.closest("button");
  const { step, key, print: prints } = button?.dataset ?? {};
  if (step) {
    const input = button.parentElement.querySelector("input");
    type(input, (Number.parseInt(input.value.replace("−", "-"), 10) || 0) + Number(step));
  } else if (key !== undefined) {
    const input = button.form.querySelector("[data-focus]");
    const kept = input.hasAttribute("aria-invalid") && key ? "" : input.value;
    input.removeAttribute("aria-invalid");
    type(input, key ? kept + key : kept.slice(0, -1));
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
}
