// A player's page. It shows the kept view at once, and only then fetches the code that connects.
import { h, speak } from "../players/elements.js";
import { fold } from "../players/events.js";
import { drawPage } from "../players/page.js";
import { findSeat, forget, keep, keptFor } from "./kept_seat.js";
import { load } from "./load.js";
import { standing } from "./standing.js";

const RETRY_MS = 5000;
const MOST_ANSWERS = 8;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;

const seat = findSeat();
const kept = { outbox: [], read: [], ...(seat && keptFor(seat)) };
const drafts = {}; // what is typed, by question
let phone;
let unloaded = "connecting"; // the state until there is a phone
let refusal;
let lastTap;
let left = false;

function stateNow() {
  const state = seat ? (phone?.state ?? unloaded) : "noSeat";
  if (state !== "live" || kept.sent.view) return state;
  return kept.sent.tooLarge ? "tooLarge" : "noCharacter";
}

function draw() {
  const state = stateNow();
  try {
    drawAs(state, state === "revoked" ? undefined : kept.sent);
  } catch {
    // The view was kept, or sent, by a version that lays it out otherwise.
    drawAs(state === "live" ? "unreadable" : state);
  }
}

function drawAs(state, sent) {
  const footer = [
    ["older", "unreadable"].includes(state) &&
      h("button.primary", { type: "button", "data-do": "reload" }, "Reload"),
    sent &&
      fold(
        "leave",
        "On this device",
        h("p.hint", null, "This device keeps your seat and your last view."),
        h("button", { type: "button", "data-do": "leave" }, "Forget this seat"),
      ),
  ];
  const words = standing(state, sent?.view && kept.asOf);
  drawPage(sent, { ...words, outbox: kept.outbox, read: kept.read, drafts, refusal, footer });
}

function changed() {
  draw();
  if (stateNow() === "revoked") forget(seat);
  else if (!left) keep(seat, kept);
}

function refused(id, text) {
  refusal = { id, text, until: Date.now() + 10_000 };
  speak(text);
}

async function connect() {
  try {
    const { Phone } = await load(new URL("phone.js", import.meta.url));
    phone = new Phone(seat, kept, { changed, refused });
  } catch {
    unloaded = "lost";
    setTimeout(connect, RETRY_MS);
  }
  draw();
}

function answer(id, given) {
  refusal = undefined;
  if (kept.outbox.some((one) => one.id === id)) return;
  const attempt = crypto.getRandomValues(new Uint32Array(2)).join("-");
  kept.outbox = [...kept.outbox, { id, given, attempt }].slice(-MOST_ANSWERS);
  phone?.sendAnswers();
  changed();
}

// The second tap would land on whatever the first one has just put under the finger.
function isSecondTap(event) {
  const { timeStamp, clientX, clientY, detail } = event;
  const near = lastTap && Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < DOUBLE_TAP_PX;
  return detail > 0 && near && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
}

function press(event) {
  const button = event.target.closest("button[type=button]");
  if (!button || isSecondTap(event)) return;
  lastTap = event;
  const { answers, read, do: action } = button.dataset;
  if (answers) return answer(answers, button.value);
  if (read) {
    kept.read = [read, ...kept.read].slice(0, 20);
    return changed();
  }
  if (action === "leave") {
    left = true;
    forget(seat);
    history.replaceState(null, "", location.pathname);
  }
  location.reload();
}

draw();
if (seat) setTimeout(connect);
addEventListener("click", press);
addEventListener("input", ({ target }) => {
  drafts[target.form.dataset.answers] = target.value;
});
addEventListener("submit", (event) => {
  event.preventDefault();
  const given = event.target.elements.given.value.trim();
  if (given) answer(event.target.dataset.answers, given);
});
addEventListener("visibilitychange", () => {
  phone?.noteTime();
  if (seat) changed();
});
addEventListener("hashchange", () => location.reload());
setInterval(() => {
  if (refusal?.until < Date.now() && !document.querySelector(".error")) refusal = undefined;
  draw(); // the view's age has changed
}, 10_000);
