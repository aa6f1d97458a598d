// Lays out a view: one player's, or the whole table's.
import { asked, offerButtons, spokenQuestion } from "./asking.js";
import { h, listOf, show, speak, typed } from "./elements.js";
import { fold, latest, outcome, past, spoken, steps, summaries } from "./events.js";
import { otherSheet, ownConditions, ownScores, scars } from "./sheets.js";

const names = new Intl.ListFormat("en-GB");
let last; // the view that was last drawn, and its whispers

function masthead(view, { status, inTouch }) {
  const when = view && [`Session ${view.session}`, view.time, view.round && `Round ${view.round}`];
  return h(
    "header.masthead",
    null,
    h(
      "div.case",
      null,
      typed(view?.campaign ?? "Wits’ End"),
      when && h("small", null, when.filter(Boolean).join(" · ")),
    ),
    h(`p.presence${inTouch ? ".on" : ""}`, { id: "status", role: "status" }, status),
  );
}

function underWay({ check, questions, changeable, you }, seat) {
  if (!check && !questions.length && !changeable.length) return false;
  const others = check?.waiting_for.filter((name) => !questions.length || name !== you.name) ?? [];
  return h(
    "section.card.lit",
    { id: "under-way", tabindex: -1 },
    h("p.eyebrow", null, questions.length ? "Over to you" : check ? "Under way" : "Still time"),
    check && h("h2", null, typed(check.title)),
    questions.map((question) => asked(question, seat)),
    changeable.map((question) => asked(question, seat, true)),
    check && you && !check.waiting_for.includes(you.name) && check.outcomes.map(outcome),
    check && (you ? check.outcomes.map(steps) : summaries(check, true)),
    others.length > 0 && h("p.hint", null, "Waiting for ", typed(names.format(others)), "."),
  );
}

function whisper({ id, text }) {
  return h(
    "section.card.whisper",
    { id },
    h("p.eyebrow", null, "Only you"),
    h("p.lede", { dir: "auto" }, text),
    h("button.quiet", { type: "button", "data-read": id }, "Put it away"),
  );
}

function forPlayer({ view, whispers }, seat) {
  const { you, party } = view;
  const offers = (list) => offerButtons(list, seat);
  const read = whispers.filter(({ id }) => seat.read.includes(id));
  const line = ({ text }) => h("li.notes", { dir: "auto" }, text);
  const now = [
    underWay(view, seat),
    whispers.filter((one) => !read.includes(one)).map(whisper),
    ownScores(you, offers),
    view.latest && !view.check && latest(view.latest, true),
    ownConditions(you, offers),
  ];
  const earlier = view.check && view.latest ? [view.latest, ...view.past] : view.past;
  const before = [
    earlier.length > 0 && [h("h2", null, "Before that"), past(earlier)],
    you.scars.length > 0 && [h("h2", null, "Past scars"), scars(you)],
    read.length > 0 && fold("whispers", "Whispers", listOf("ul.whispers", read, line)),
    party.length > 0 && fold("others", "The others", party.map(otherSheet)),
  ];
  return h("div.halves", null, h("div", { id: "now" }, now), h("div", { id: "before" }, before));
}

function forTable({ view }, seat) {
  const sheets = listOf("div.cards", view.party, otherSheet);
  return h(
    "div.columns.whole-table",
    null,
    h(
      "div",
      { id: "party" },
      h("h1.unseen", null, "The whole table"),
      sheets || h("p.empty", null, "There is no one to show."),
    ),
    h(
      "div",
      { id: "now" },
      underWay(view, seat),
      view.latest && latest(view.latest),
      past(view.past.slice(0, 4), true),
    ),
  );
}

function announce({ view, whispers }) {
  const isNew = (list, old) => list.filter(({ id }) => !old.some((one) => one.id === id));
  const questions = isNew(view.questions, last?.view.questions ?? []);
  const heard = last ? isNew(whispers, last.whispers) : [];
  const happened = last && JSON.stringify(view.latest) !== JSON.stringify(last.view.latest);
  const news = [
    ...heard.map(({ text }) => `The GM whispers: ${text}`),
    ...(questions.length ? [view.check?.title, ...questions.map(spokenQuestion)] : []),
    happened && view.latest && spoken(view.latest),
  ];
  speak(news.filter(Boolean).join(" "));
  if (heard.length || (questions.length && !last?.view.questions.length)) {
    scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  last = { view, whispers };
}

/**
 * Draws what a seat was sent, or with no view only `seat.trouble`. `seat` is this page's own state:
 * its `status` and `trouble` in words, `inTouch`, `outbox`, `drafts`, `refusal`, `read` and `footer`.
 */
export function drawPage(sent, seat) {
  const view = sent?.view;
  const asking = document.activeElement?.closest("#under-way, .offers");
  const ids = view ? [...view.questions, ...view.changeable].map(({ id }) => id) : [];
  const unplaced = seat.refusal && !ids.includes(seat.refusal.id) && seat.refusal.text;
  const body = view
    ? [
        seat.trouble && h("p.warning", { id: "trouble" }, seat.trouble),
        unplaced && h("p.refusal", { id: "refusal" }, unplaced),
        view.you ? forPlayer(sent, seat) : forTable(sent, seat),
      ]
    : [h("h1", null, seat.status), h("p.lede", { id: "trouble" }, seat.trouble)];
  show(
    masthead(view, seat),
    h(view ? "main" : "main.no-view", { id: "page", "data-theme": sent?.theme }, body, seat.footer),
  );
  // The button that was pressed has gone, and a keyboard goes on from the next question.
  if (asking && document.activeElement === document.body) {
    document.getElementById("under-way")?.focus({ preventScroll: true });
  }
  document.title = `${view?.you?.name ?? "The table"} · Wits’ End`;
  if (view) announce(sent);
}
