// Draws a check on a player's own page: while it is under way, and what came of it.
/** @import { Drawn, Page } from "./page.js" */
/** @import { CharacterView, EventView, Move, Outcome, View } from "./view.js" */
import { allAsked, asked } from "./asking.js";
import { againstTarget, aimed, storyLine } from "./dice.js";
import { figure, fold, h, listOf, typed } from "./elements.js";
import { waitingFor } from "./events.js";

/** @type {(eyebrow: string, about?: { title: string, line: string } | null) => Drawn} */
const heading = (eyebrow, about) => [
  h("p.eyebrow", null, eyebrow),
  about && h("h2", null, typed(about.title)),
  about?.line && h("p.read-aloud", { dir: "auto" }, about.line),
];

/** @type {(title: string, outcome: Outcome) => Drawn} */
const trials = (title, { steps }) =>
  steps.map(
    (step, n) =>
      aimed(step).length > 0 && againstTarget(step, title + n + JSON.stringify(step.rolls)),
  );

/** @param {Move} move */
function moved({ meter, before, after }) {
  return h(
    "p.moved",
    null,
    h(
      "span",
      null,
      `You ${after < before ? "lose" : "gain"} `,
      h("b", null, Math.abs(after - before)),
      ` ${meter}`,
    ),
    " ",
    h(
      "span.change",
      null,
      h("span.unseen", null, `${meter} `),
      `${figure(before)} → ${figure(after)}`,
    ),
  );
}

/** @type {(title: string, outcome: Outcome, you: CharacterView) => Drawn} */
function consequences(title, outcome, you) {
  const { headline, held, moves, gained, ended, steps } = outcome;
  /** @param {string} name */
  const condition = (name) => {
    const effect = you.conditions.find((one) => one.name === name)?.effect;
    return h(
      "li",
      null,
      h("b", null, typed(name)),
      effect && h("p.effect", { dir: "auto" }, effect),
    );
  };
  const rolled = steps.flatMap(aimed).length > 0;
  // After a pass, the headline would only say so again.
  const said = gained.includes(headline) || (held && rolled) ? "" : headline;
  const told = [
    held !== null && !rolled && h("p.verdict", null, held ? "You held" : "You did not hold"),
    said && h("p.headline", null, typed(said)),
    moves.map(moved),
    listOf("ul.gained", [...new Set(gained)], condition),
    ended.map((name) => h("p.effect", null, typed(name), " ends.")),
  ];
  return h(
    "div.consequences",
    { "data-reveal": `2 ${title}${JSON.stringify(moves)}${held}` },
    told,
  );
}

/**
 * What has happened since the last roll against a target, so that the next roll makes sense.
 * @param {Outcome} outcome
 */
function sinceThen({ steps }) {
  const last = steps.findLastIndex((step) => aimed(step).length > 0);
  return listOf("ol.steps", steps.slice(last + 1), storyLine);
}

/** @type {(view: View, you: CharacterView, page: Page) => Drawn} */
export function underWay(view, you, page) {
  const { check } = view;
  if (!check && !(page.send && view.questions.length)) return false;
  const questions = page.send ? view.questions : [];
  const title = check?.title ?? "";
  const done = !view.questions.length;
  return h(
    `section.card.moment${questions.length ? ".lit" : ""}`,
    { id: "under-way", tabindex: -1 },
    heading(questions.length ? "Over to you" : "Under way", check),
    check?.outcomes.map((one) => [
      trials(title, one),
      done && (one.summary || one.held !== null) ? consequences(title, one, you) : sinceThen(one),
    ]),
    !done && check?.untold && h("p.hint", null, "The GM will tell you what comes of it."),
    questions.length > 0 && allAsked(view, page),
    secondThoughts(view, page),
    check && done && h("p.waiting", null, waitingFor(check)),
  );
}

/**
 * Decisions that took their default, and can still be changed.
 * @type {(view: View, page: Page) => Drawn}
 */
export const secondThoughts = ({ changeable }, page) =>
  page.send && changeable.map((question) => asked(question, page, true));

/** @type {(event: EventView, you: CharacterView, more?: Drawn) => Drawn} */
export function latest(event, you, more) {
  const { title, text, time, outcomes } = event;
  const story = listOf(
    "ol.steps",
    outcomes.flatMap(({ steps }) => steps),
    storyLine,
  );
  return h(
    "section.card.moment",
    { id: "latest", tabindex: -1 },
    heading(time, event),
    text && h("p.notes", { dir: "auto" }, text),
    outcomes.map((one) => [trials(title, one), consequences(title, one, you)]),
    more,
    story && fold("how", "How it went", story),
  );
}
