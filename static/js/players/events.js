// Draws what has happened, from the players' view.
/** @import { EventView, Move, Outcome, RollView, StepView } from "./view.js" */
import { figure, fold, h, listOf, typed } from "./elements.js";

/** @param {StepView} step */
function step({ text, tone, rolls }) {
  /** @param {RollView} roll */
  const die = ({ dice, total, faces }) =>
    h(
      "span.die",
      null,
      h("small", null, dice, " "),
      h("b", null, total),
      faces.length > 1 && h("small", null, " ", faces.join("+")),
    );
  return h(`li.${tone}`, null, listOf("span.dice", rolls, die), " ", typed(text));
}

/** @param {Outcome} outcome */
export const steps = (outcome) => listOf("ol.steps", outcome.steps, step);

/** @param {Outcome} view */
export function outcome(view) {
  const { worst, headline, moves, gained, ended } = view;
  /** @param {Move} move */
  const move = ({ meter, before, after }) =>
    h("span.change", null, `${meter} ${figure(before)} → `, h("b", null, figure(after)));
  const others = gained.filter((name) => name !== worst);
  const harmed = gained.length > 0 || view.held === false;
  return [
    h(`p.outcome${harmed ? ".harmed" : ""}`, null, typed(worst || verdict(view)), moves.map(move)),
    headline !== worst && headline && h("p.effect", null, typed(headline)),
    listOf("p.gained", others, (name) => [h("span.tag.bad", null, typed(name)), " "]),
    ended.map((name) => h("p.effect", null, typed(name), " ends.")),
  ];
}

/** @param {Outcome} outcome */
function verdict({ held }) {
  if (held === null) return "";
  return held ? "Held" : "Did not hold";
}

/**
 * Each character's outcome in a line. A player's own page need not say whose.
 * @param {{ outcomes: Outcome[] }} event
 * @param {boolean} [named]
 */
export function summaries({ outcomes }, named) {
  return outcomes
    .filter((one) => one.summary || verdict(one))
    .map((one) =>
      h(
        "p",
        null,
        named && [h("bdi.who", null, one.name), " "],
        typed(one.summary || verdict(one)),
      ),
    );
}

/**
 * The latest event: for a player with its dice, and for the table a line each.
 * @param {EventView} event
 * @param {boolean} [own]
 */
export function latest(event, own) {
  const told = event.outcomes.flatMap((one) => one.steps).length > 0;
  return h(
    "section.card.latest",
    { id: "latest" },
    h("p.eyebrow", null, `Latest · ${event.time}`),
    h("h2", null, typed(event.title)),
    event.text && h("p.notes", { dir: "auto" }, event.text),
    own ? event.outcomes.map(outcome) : summaries(event, true),
    own && told && fold("how", "How it went", event.outcomes.map(steps)),
  );
}

/**
 * @param {EventView[]} events
 * @param {boolean} [named]
 */
export function past(events, named) {
  return listOf("ol.entries", events, (event) =>
    h(
      `li.entry.${event.kind}`,
      null,
      h("div.what", null, h("b", null, typed(event.title)), h("small", null, event.time)),
      event.text && h("p", { dir: "auto" }, event.text),
      summaries(event, named),
    ),
  );
}

/**
 * An event in a few sentences, for a screen reader.
 * @param {EventView} event
 */
export function spokenEvent({ title, text, outcomes }) {
  const lines = outcomes.map((one) => `${one.name}: ${one.summary || verdict(one)}`);
  return [`${title}.`, text, ...lines].join(" ");
}
