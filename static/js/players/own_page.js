// Lays out one player's view: on their phone, and on paper.
/** @import { Drawn, Page, Sent } from "./page.js" */
/** @import { CharacterView, View } from "./view.js" */
import { offerButtons } from "./asking.js";
import { candle } from "./candle.js";
import { fold, h, typed } from "./elements.js";
import { past } from "./events.js";
import { latest, secondThoughts, underWay } from "./moment.js";
import { madnessChoice, notes, pastWhispers, rules, themes, whisperCard } from "./own.js";
import { partyRow } from "./party.js";
import { conditions, numbers, scars, score } from "./sheets.js";

/** @param {CharacterView} you */
function portrait(you) {
  const { name, mood, away, meters } = you;
  return h(
    "section.you.night",
    { id: "you" },
    candle(you),
    h(
      "div",
      null,
      h("h1", null, typed(name)),
      h(
        "div",
        { "data-reveal": `2 ${mood}${meters[0]?.value}` },
        h("p.mood-word", null, mood, away && [" ", h("span.tag", null, "Away")]),
        meters
          .slice(0, 1)
          .map((meter) =>
            h("p.level", null, h("span.eyebrow", null, meter.label), " ", score(meter)),
          ),
      ),
    ),
  );
}

/** @type {(id: string, title: string, drawn: Drawn) => Drawn} */
const card = (id, title, drawn) => drawn && h("section.card", { id }, h("h2", null, title), drawn);

/** @type {(id: string, title: string, drawn: Drawn) => Drawn} */
const folded = (id, title, drawn) => drawn && fold(id, title, drawn);

/** @type {(view: View, you: CharacterView, sent: Sent, page: Page) => Drawn} */
export function ownPage(view, you, { whispers, own }, page) {
  const read = whispers.filter(({ id }) => page.memory.read?.includes(id));
  const checking = underWay(view, you, page);
  const events = view.latest ? [view.latest, ...view.past] : [];
  const offers = offerButtons(you.offers, page);
  /** @param {number} place */
  const choice = (place) =>
    own?.madnesses.filter((one) => one.place === place).map((one) => madnessChoice(one, page));
  const now = [
    checking,
    whispers.filter((one) => !read.includes(one)).map((one) => whisperCard(one, page)),
    !checking && view.latest && latest(view.latest, you, secondThoughts(view, page)),
    card("conditions", "You live with", conditions(you, page, choice)),
    (offers || view.numbers) && h("section.card", { id: "numbers" }, numbers(you), offers),
  ];
  const more = [
    folded("before", "Before that", past(events.slice(checking ? 0 : 1))),
    folded("scars", "Past scars", scars(you)),
    folded("whispers", "Whispers", pastWhispers(read, page)),
    folded("others", "The others", partyRow(view.party)),
    own && [notes(you.id, page), rules(own), themes(own, page)],
    page.footer,
  ];
  return [portrait(you), h("div.cards-of", null, now, h("div.card.folds", { id: "more" }, more))];
}

/** @type {(view: View, you: CharacterView, page: Page) => Drawn} */
export function printedSheet({ campaign, session, time, latest, past: earlier }, you, page) {
  return h(
    "div.printed",
    { id: "you" },
    h("p.hint", null, typed(campaign), ` · Session ${session} · ${time}`),
    h(
      "section.card",
      null,
      h(
        "header",
        null,
        h("h2", null, typed(you.game)),
        h("span.mood", null, you.mood, you.player && h("small", null, typed(you.player))),
      ),
      numbers(you),
      conditions(you, page),
    ),
    card("scars", "Past scars", scars(you)),
    latest && card("before", "Lately", past([latest, ...earlier])),
  );
}
