// Draws the parts of a character's sheet.
/** @import { Drawn, Page } from "./page.js" */
/** @import { CharacterView, ConditionView, MeterView } from "./view.js" */
import { offerButtons } from "./asking.js";
import { figure, h, listOf, typed } from "./elements.js";

/** @param {MeterView} meter */
export const score = ({ value, of }) =>
  h("span.score-of", null, h("b", null, figure(value)), ` of ${of}`);

/** @param {MeterView} view */
function meter(view) {
  return h(
    `div.meter${view.rising ? ".rising" : ""}${view.dire ? ".dire" : ""}`,
    null,
    h("p", null, h("span", null, view.label), " ", score(view)),
    h("meter-bar", { "data-meter": JSON.stringify(view) }),
    listOf("p.key", view.parts, ({ name, amount }, n) =>
      h("span", null, h(`i.harm${n + 1}`), `${name} ${amount}`),
    ),
  );
}

/**
 * Every meter with its thresholds, and the sheet's other figures.
 * @param {CharacterView} character
 */
export const numbers = ({ meters, facts }) => [
  meters.map(meter),
  listOf("dl.facts", facts, ({ label, value }) =>
    h("div", null, h("dt", null, label), h("dd", null, value)),
  ),
];

/** @param {string} text */
const tag = (text, kind = "") => text && [" ", h(`span.tag.${kind}`, null, text)];

/** @type {(view: ConditionView, page: Page, more: Drawn) => Drawn} */
function condition(view, page, more) {
  /** @type {(label: string, text?: string) => Drawn} */
  const line = (label, text) => text && h("p.cue", null, h("b", null, `${label} `), typed(text));
  const { name, detail, time_left } = view;
  return h(
    "li",
    null,
    h(
      "p",
      null,
      h(
        "b.name",
        null,
        typed(name),
        detail && !name.includes(detail.name) && [": ", typed(detail.name)],
      ),
      tag(view.kind),
      tag(view.status),
      view.stops_acting && tag("Cannot act", "bad"),
      time_left && [" ", h("span.left", null, time_left)],
    ),
    view.effect && h("p.effect", { dir: "auto" }, view.effect),
    line("Trigger:", detail?.trigger),
    line("To play it:", detail?.cue),
    view.cause && h("p.effect", null, "Cause: ", typed(view.cause)),
    offerButtons(view.offers, page),
    more,
  );
}

/**
 * `more` draws anything else that belongs under the condition at that place in the list.
 * @type {(you: CharacterView, page: Page, more?: (place: number) => Drawn) => Drawn}
 */
export const conditions = (you, page, more) =>
  listOf("ul.conditions", you.conditions, (one, n) => condition(one, page, more?.(n)));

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
