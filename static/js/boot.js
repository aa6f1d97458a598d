// Watches the start. The build puts this inside index.html, so it runs even if nothing else arrives.
import { first, on, one } from "./dom.js";
import { rescue, storedItems } from "./rescue.js";

const PATIENCE_MS = 20_000;
const TOO_OLD =
  "This browser is too old for it. It needs Safari 16.4, Chrome 112, Firefox 121, or anything newer.";
const CUT_OFF = "Part of the app could not be downloaded. Check your signal.";

const root = document.documentElement;
const running = () => root.hasAttribute("data-running"); // set by main.js, which then takes over

/** Whether a form's data includes the button that sent it, which Chrome 111 leaves out. */
function sendsButtons() {
  const form = document.createElement("form");
  const button = form.appendChild(Object.assign(document.createElement("button"), { name: "b" }));
  return new FormData(form, button).has("b");
}

// Each browser gained the last of these features in the oldest version that is supported.
const supported = Boolean(
  window.CSS?.supports("selector(:has(*))") && "toWellFormed" in String.prototype && sendsButtons(),
);

/** @param {string} reason */
function fail(reason) {
  if (running()) return;
  first("script[blocking]")?.removeAttribute("blocking");
  one("#loading").hidden = true;
  const notice = one("#failed");
  one("[data-text]", notice).textContent = reason;
  notice.hidden = false;
}

// The worker takes a while to come up, so it does that while the rest of the page arrives.
if (supported) {
  window.earlyWorker = new Worker(String(document.currentScript?.dataset.worker), {
    type: "module",
  });
  window.earlyWorker.onerror = () => delete window.earlyWorker;
}

root.toggleAttribute("data-too-old", !supported);
addEventListener("DOMContentLoaded", () => fail(supported ? CUT_OFF : TOO_OLD));
setTimeout(fail, PATIENCE_MS, supported ? CUT_OFF : TOO_OLD);
on("click", "[data-do]", (button) => {
  const wanted = !running() && button.dataset.do;
  if (wanted === "restart") location.reload();
  else if (wanted === "rescue") rescue(storedItems());
});
addEventListener("submit", (event) => running() || event.preventDefault());
