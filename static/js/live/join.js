// The page that the table's code opens. Once the GM lets the player in, it opens their seat.
import { first, on, one } from "../dom.js";
import { fold, h, typed } from "../players/elements.js";
import { morph } from "../players/morph.js";
import { Asking } from "./asking_to_join.js";
import { characterForm, wishFrom } from "./join_form.js";
import { findSeat, keptFor } from "./kept_seat.js";
import { standing } from "./standing.js";

/** @import { Menu, Wish } from "./protocol.js" */

/** @type {FormData | undefined} */
let draft;
let drawn = ""; // what the page was last drawn from
const lastSeat = findSeat("");
const lastView = lastSeat && keptFor(lastSeat).sent?.view;
const asking = start();

/** Starts asking to join, or returns nothing if the link is incomplete. */
function start() {
  const { code = "", ...relay } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  try {
    return new Asking(code.slice(0, 64), relay, draw); // a chat may add a full stop or a bracket
  } catch {
    return undefined;
  }
}

/**
 * @param {Menu} menu
 * @param {Wish} wish
 */
function waiting({ characters }, wish) {
  const name = wish.name ?? characters.find(({ id }) => id === wish.who)?.name ?? "";
  return h(
    "section.card.lit",
    { id: "waiting", role: "status" },
    h("h2", null, "Waiting for the GM"),
    h("p", null, "You have asked to play ", h("b", null, typed(name)), "."),
    h("p", null, "If the GM asks, your number is ", h("b", { id: "number" }, asking?.number), "."),
    h("button", { type: "button", "data-back": true }, "Change my mind"),
  );
}

/** @param {Menu} menu */
function choices({ characters, game, fields }) {
  const form = characterForm(fields, draft, asking?.verdict?.fields ?? {});
  const made = [h("p.hint", null, "The game is ", typed(game), "."), form];
  if (!characters.length) return [h("h2", null, "Make your character"), made];
  const names = characters.map(({ id, name }) =>
    h("button", { type: "button", id: `pick-${id}`, "data-who": id }, typed(name)),
  );
  return [
    h("h2", null, "Who are you playing?"),
    h("div.names", null, names),
    fold("make", "Make a new character", made),
  ];
}

function draw() {
  const { menu, wish, verdict, number, state = "noSeat" } = asking ?? {};
  const source = JSON.stringify([menu, wish, verdict, number, state]);
  if (source === drawn) return;
  drawn = source;
  if (verdict?.seat) return location.replace(`play.html#${verdict.seat}`);
  const { status, trouble } = standing(asking?.state ?? "noSeat");
  const open = menu && !verdict?.closed;
  morph(
    one("#seat"),
    h("h1", null, open ? typed(menu.campaign) : status),
    h("div", { id: "trouble", role: "status" }, trouble && h("p.warning", null, trouble)),
    h(
      "div",
      { id: "refusal", role: "alert" },
      verdict?.refusal && h("p.refusal", null, verdict.refusal),
    ),
    lastView?.you &&
      (!menu || menu.campaign === lastView.campaign) &&
      h("p", null, h("a.button", { href: "play.html" }, "Go back to ", typed(lastView.you.name))),
    open && wish && waiting(menu, wish),
    open && h("div", { id: "choices", hidden: Boolean(wish) }, choices(menu)),
  );
  first(".error")?.closest("details")?.toggleAttribute("open", true);
}

/** @param {Wish} [wish] */
function ask(wish) {
  asking?.ask(wish);
  scrollTo(0, 0);
}

function keepDraft() {
  draft = new FormData(/** @type {HTMLFormElement} */ (one("form")));
  return draft;
}

draw();
on("click", "[data-who]", ({ dataset }) => ask({ who: dataset.who }));
on("click", "[data-back]", () => ask());
on("click", "[data-step]", ({ dataset, parentElement }) => {
  const input = /** @type {HTMLInputElement} */ (one("input", parentElement));
  input.value = String((Number.parseInt(input.value, 10) || 0) + Number(dataset.step));
  keepDraft();
});
on("input", "form", keepDraft);
on("submit", "form", (_form, event) => {
  event.preventDefault();
  ask(wishFrom(asking?.menu?.fields ?? [], keepDraft()));
});
addEventListener("hashchange", () => location.reload());
