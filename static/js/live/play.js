// A player's page. It shows the kept view at once, and only then fetches the code that connects.
import { fold, h } from "../players/elements.js";
import { mount } from "../players/mount.js";
import { findSeat, forget, keep, keptFor } from "./kept_seat.js";
import { load } from "./load.js";
import { standing } from "./standing.js";

const RETRY_MS = 5000;
const MOST_ANSWERS = 8;

const seat = findSeat();
const kept = { outbox: [], ...(seat && keptFor(seat)) };
const page = mount(document.getElementById("seat"), { send, cancel, memory: kept, remember });
let phone;
let unloaded = "connecting"; // the state until there is a phone
let refusal;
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
  page.draw(sent, { ...words, outbox: kept.outbox, refusal, footer });
  document.title = `${sent?.view?.you?.name ?? "The table"} · Wits’ End`;
}

function remember() {
  if (stateNow() === "revoked") forget(seat);
  else if (!left) keep(seat, kept);
}

function changed() {
  draw();
  remember();
}

function refused(id, text) {
  refusal = { id, text, until: Date.now() + 10_000 };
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

function send(id, given) {
  refusal = undefined;
  if (kept.outbox.some((one) => one.id === id)) return;
  const attempt = crypto.getRandomValues(new Uint32Array(2)).join("-");
  kept.outbox = [...kept.outbox, { id, given, attempt }].slice(-MOST_ANSWERS);
  phone?.sendAnswers();
  changed();
}

function cancel(id) {
  kept.outbox = kept.outbox.filter((one) => one.id !== id);
  phone?.sendAnswers();
  changed();
}

function press({ target }) {
  const action = target.closest("[data-do]")?.dataset.do;
  if (!action) return;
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
addEventListener("visibilitychange", () => {
  phone?.noteTime();
  if (seat) changed();
});
addEventListener("hashchange", () => location.reload());
setInterval(() => {
  if (refusal?.until < Date.now() && !document.querySelector(".error")) refusal = undefined;
  draw(); // the view's age has changed
}, 10_000);
