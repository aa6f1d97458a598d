// A player's page. It shows the kept view at once, and only then fetches the code that connects.
import { first, on, one } from "../dom.js";
import { fold, h } from "../players/elements.js";
import { mount } from "../players/mount.js";
import {
  findSeat,
  forget,
  forgetMemory,
  keep,
  keepMemory,
  keptFor,
  keptMemory,
} from "./kept_seat.js";
import { load } from "./load.js";
import { standing } from "./standing.js";
import { keepAwake } from "./wake_lock.js";

/** @import { Kept } from "./kept_seat.js" */
/** @import { State } from "./standing.js" */

const RETRY_MS = 5000;
const MOST_ANSWERS = 8;

const seat = findSeat();
/** @type {Kept} */
const kept = { outbox: [], ...(seat && keptFor(seat)) };
const memory = keptMemory();
const page = mount(one("#seat"), { send, cancel, memory, remember: () => keepMemory(memory) });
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
    // A view that 2.0 kept has no `run`, and lacks what the candle is drawn from.
    drawAs(state, state === "revoked" || !kept.run ? undefined : kept.sent);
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
        h("p.hint", null, "This device keeps your seat, your last view and your notes."),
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
    forgetMemory(kept.sent?.view?.you?.id);
    forget(seat);
    history.replaceState(null, "", location.pathname);
  }
  location.reload();
}

draw();
if (seat) setTimeout(connect, 0, seat);
on("click", "[data-do]", press);
addEventListener("visibilitychange", changed);
addEventListener("storage", () => Object.assign(memory, keptMemory())); // from another tab
addEventListener("hashchange", () => location.reload());
setInterval(() => {
  if (refusal && refusal.until < Date.now() && !first(".error")) refusal = undefined;
  draw(); // the view's age has changed
}, 10_000);
