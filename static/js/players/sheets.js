// Draws characters from the players' view, with the classes that the GM's cards have.
/** @import { Drawn, Page } from "./page.js" */
/** @import { CharacterView, ConditionView, MeterView } from "./view.js" */
import { offerButtons } from "./asking.js";
import { figure, h, listOf, typed } from "./elements.js";

/** @param {MeterView} view */
function meter(view) {
  const score = h("span", null, h("b", null, figure(view.value)), ` of ${view.of}`);
  return h(
    `div.meter${view.rising ? ".rising" : ""}${view.dire ? ".dire" : ""}`,
    null,
    h("p", null, h("span", null, view.label), " ", score),
    h("meter-bar", { "data-meter": JSON.stringify(view) }),
    listOf("p.key", view.parts, ({ name, amount }, n) =>
      h("span", null, h(`i.harm${n + 1}`), `${name} ${amount}`),
    ),
  );
}

/** @param {string} text */
const tag = (text, kind = "") => text && [" ", h(`span.tag.${kind}`, null, text)];

/** @param {ConditionView} condition */
function conditionName({ name, kind, status, stops_acting, time_left }) {
  return h(
    "p",
    null,
    h("b", null, typed(name)),
    tag(kind),
    tag(status),
    stops_acting && tag("Cannot act", "bad"),
    time_left && [" ", h("span.left", null, time_left)],
  );
}

/** @type {(view: ConditionView, page: Page) => Drawn} */
function condition(view, page) {
  /** @type {(label: string, text?: string) => Drawn} */
  const line = (label, text) => text && h("p.cue", null, h("b", null, `${label} `), typed(text));
  const { detail } = view;
  return h(
    "li",
    null,
    conditionName(view),
    detail && !view.name.includes(detail.name) && h("p", null, typed(detail.name)),
    view.effect && h("p.effect", { dir: "auto" }, view.effect),
    line("Trigger:", detail?.trigger),
    line("To play it:", detail?.cue),
    view.cause && h("p.effect", null, "Cause: ", typed(view.cause)),
    offerButtons(view.offers, page),
  );
}

/** @type {(level: string, character: CharacterView) => Drawn} */
function header(level, { name, mood, away }) {
  const title = h(level, null, typed(name));
  return h("header", null, title, h("span.mood", null, mood, away && h("small", null, "Away")));
}

/** @type {(you: CharacterView, page: Page) => Drawn} */
export function ownScores(you, page) {
  return h(
    "section.card.you",
    { id: "you" },
    header("h1", you),
    you.meters.map(meter),
    listOf("dl.facts", you.facts, ({ label, value }) =>
      h("div", null, h("dt", null, label), h("dd", null, value)),
    ),
    offerButtons(you.offers, page),
  );
}

/** @type {(you: CharacterView, page: Page) => Drawn} */
export function ownConditions({ conditions }, page) {
  return (
    conditions.length > 0 &&
    h(
      "section.card",
      { id: "conditions" },
      h("h2", null, "Living with"),
      listOf("ul.conditions", conditions, (one) => condition(one, page)),
    )
  );
}

/** @param {CharacterView} character */
export function scars({ scars }) {
  return listOf("ul.conditions.plain", scars, ({ name, cause, dates }) =>
    h(
      "li",
      null,
      h("p", null, h("b", null, typed(name))),
      h("p.effect", null, cause && [typed(cause), ". "], dates),
    ),
  );
}

/**
 * Anyone else, in brief.
 * @param {CharacterView} character
 */
export function otherSheet(character) {
  return h(
    "article.card",
    { id: `sheet-${character.id}` },
    header("h2", character),
    character.meters.map(meter),
    listOf("ul.conditions", character.conditions, (one) => h("li", null, conditionName(one))),
  );
}
