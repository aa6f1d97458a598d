// Lays out a view: for one player, for the whole table, or for paper.
/** @import { Drawn, Page, Sent } from "./page.js" */
/** @import { CharacterView, View, WhisperView } from "./view.js" */
import { asked } from "./asking.js";
import { fold, h, listOf, typed } from "./elements.js";
import { latest, outcome, past, steps, summaries } from "./events.js";
import { otherSheet, ownConditions, ownScores, scars } from "./sheets.js";

const names = new Intl.ListFormat("en-GB");

/** @type {(view: View | null | undefined, page: Page) => Drawn} */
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
    status && h(`p.presence${inTouch ? ".on" : ""}`, { id: "status", role: "status" }, status),
  );
}

/** @type {(view: View, page: Page) => Drawn} */
function underWay(view, seat) {
  const { check, you } = view;
  const { questions, changeable } = seat.send ? view : { questions: [], changeable: [] };
  if (!check && !questions.length && !changeable.length) return false;
  const others = check?.waiting_for.filter((name) => !questions.length || name !== you?.name) ?? [];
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

/** @param {WhisperView} whisper */
function whisper({ id, text }) {
  return h(
    "section.card.whisper",
    { id },
    h("p.eyebrow", null, "Only you"),
    h("p.lede", { dir: "auto" }, text),
    h("button.quiet", { type: "button", "data-read": id }, "Put it away"),
  );
}

/** @type {(view: View, you: CharacterView, whispers: WhisperView[], page: Page) => Drawn} */
function forPlayer(view, you, whispers, seat) {
  const { party } = view;
  const read = whispers.filter(({ id }) => seat.memory.read?.includes(id));
  /** @param {WhisperView} whisper */
  const line = ({ text }) => h("li.notes", { dir: "auto" }, text);
  const now = [
    underWay(view, seat),
    whispers.filter((one) => !read.includes(one)).map(whisper),
    ownScores(you, seat),
    view.latest && !view.check && latest(view.latest, true),
    ownConditions(you, seat),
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

/** @type {(view: View, page: Page) => Drawn} */
function forTable(view, seat) {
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

/** @type {(view: View, you: CharacterView, page: Page) => Drawn} */
function forPaper(view, you, page) {
  return [
    h(
      "p.hint",
      null,
      typed(view.campaign),
      ` · ${you.game} · Session ${view.session} · ${view.time}`,
    ),
    ownScores(you, page),
    ownConditions(you, page),
    you.scars.length > 0 && [h("h2", null, "Past scars"), scars(you)],
    view.latest && [h("h2", null, "Lately"), past([view.latest, ...view.past])],
  ];
}

/** @type {(sent: Sent | undefined, page: Page) => Drawn} */
export function layOut(sent, page) {
  const view = sent?.view;
  if (page.printed && view?.you) return forPaper(view, view.you, page);
  const { refusal, status, trouble } = page;
  const placed =
    view && [...view.questions, ...view.changeable].some(({ id }) => id === refusal?.id);
  const body = view
    ? [
        trouble && h("p.warning", { id: "trouble" }, trouble),
        refusal && !placed && h("p.refusal", { id: "refusal" }, refusal.text),
        view.you ? forPlayer(view, view.you, sent.whispers, page) : forTable(view, page),
      ]
    : [h("h1", null, status), h("p.lede", { id: "trouble" }, trouble)];
  return [
    masthead(view, page),
    h(view ? "div.page" : "div.page.no-view", { "data-theme": sent?.theme }, body, page.footer),
  ];
}
