// A player's page. It shows the kept view at once, and only then fetches the code that connects.
import { first, on, one } from "../dom.js";
import { fold, h } from "../players/elements.js";
import { mount } from "../players/mount.js";
import { findSeat, forget, keep, keptFor } from "./kept_seat.js";
import { load } from "./load.js";
import { standing } from "./standing.js";
import { keepAwake } from "./wake_lock.js";

/** @import { Kept } from "./kept_seat.js" */
/** @import { State } from "./standing.js" */

const RETRY_MS = 5000;
const MOST_ANSWERS = 8;

const seat = findSeat();
/** @type {Kept & import("../players/page.js").Page["memory"]} */
const kept = { outbox: [], ...(seat && keptFor(seat)) };
const page = mount(one("#seat"), { send, cancel, memory: kept, remember });
/** @type {import("./phone.js").Phone | undefined} */
let phone;
/** @type {State} the state until there is a phone */
let unloaded = "connecting";
/** @type {{id: string, text: string, until: number} | undefined} */
let refusal;
let isTv = false;
let left = false;

/** @returns {State} */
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

/**
 * @param {State} state
 * @param {Kept["sent"]} [sent]
 */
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
  if (isTv || !sent?.view || sent.view.you) return;
  isTv = true;
  keepAwake();
}

function remember() {
  if (!seat) return;
  if (stateNow() === "revoked") forget(seat);
  else if (!left) keep(seat, kept);
}

function changed() {
  draw();
  remember();
}

/**
 * @param {string} id
 * @param {string} text
 */
function refused(id, text) {
  refusal = { id, text, until: Date.now() + 10_000 };
}

/** @param {import("./kept_seat.js").SeatLink} link */
async function connect(link) {
  try {
    const { Phone } = await load(new URL("phone.js", import.meta.url));
    phone = new Phone(link, kept, { changed, refused });
  } catch {
    unloaded = "lost";
    setTimeout(connect, RETRY_MS, link);
  }
  draw();
}

/**
 * @param {string} id
 * @param {string} given
 */
function send(id, given) {
  refusal = undefined;
  if (kept.outbox.some((answer) => answer.id === id)) return;
  const attempt = crypto.getRandomValues(new Uint32Array(2)).join("-");
  kept.outbox = [...kept.outbox, { id, given, attempt }].slice(-MOST_ANSWERS);
  phone?.sendAnswers();
  changed();
}

/** @param {string} id */
function cancel(id) {
  kept.outbox = kept.outbox.filter((answer) => answer.id !== id);
  phone?.sendAnswers();
  changed();
}

/** @param {HTMLElement} button */
function press({ dataset }) {
  if (seat && dataset.do === "leave") {
    left = true;
    forget(seat);
    history.replaceState(null, "", location.pathname);
  }
  location.reload();
}

draw();
if (seat) setTimeout(connect, 0, seat);
on("click", "[data-do]", press);
addEventListener("visibilitychange", changed);
addEventListener("hashchange", () => location.reload());
setInterval(() => {
  if (refusal && refusal.until < Date.now() && !first(".error")) refusal = undefined;
  draw(); // the view's age has changed
}, 10_000);
