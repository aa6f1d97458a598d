// Draws characters from the players' view, with the classes that the GM's cards have.
import { figure, h, listOf, typed } from "./elements.js";

const percent = (number) => `${number}%`;
const LINE = 13; // between the labels of marks that would touch

function bar({ start = 0, fill, parts, cuts, marks }) {
  const lines = Math.max(0, ...marks.map(({ line = 0 }) => line));
  const label = marks.map(({ name, value }) => `${name} at ${figure(value)}.`).join(" ");
  const described = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const stretch = (name, at, width, rx) =>
    h(name, { x: percent(at), y: 2, width: percent(width), height: 10, rx });
  const stroke = (name, at, y2) => h(name, { x1: percent(at), x2: percent(at), y2 });
  return h(
    "svg",
    { height: label ? 30 + LINE * lines : 14, ...described },
    stretch("rect.track", 0, 100, 2),
    stretch("rect.fill", start, fill, 2),
    parts.map(({ at, width }, n) => stretch(`rect.part.part${n + 1}`, at, width)),
    cuts.map((at) => stroke("line.cut", at, 14)),
    marks.map(({ at, anchor, name, line = 0 }) => [
      stroke("line.mark", at, 16 + LINE * line),
      h("text", { x: percent(at), y: 27 + LINE * line, "text-anchor": anchor }, name),
    ]),
  );
}

function meter(view) {
  const score = h("span", null, h("b", null, figure(view.value)), ` of ${view.of}`);
  return h(
    `div.meter${view.rising ? ".rising" : ""}${view.dire ? ".dire" : ""}`,
    null,
    h("p", null, h("span", null, view.label), " ", score),
    bar(view),
    listOf("p.key", view.parts, ({ name, amount }, n) =>
      h("span", null, h(`i.part${n + 1}`), `${name} ${amount}`),
    ),
  );
}

const tag = (text, kind = "") => text && [" ", h(`span.tag.${kind}`, null, text)];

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

function condition(view, offers) {
  const line = (label, text) => text && h("p.cue", null, h("b", null, `${label} `), typed(text));
  const { detail } = view;
  return h(
    "li",
    null,
    conditionName(view),
    detail && !view.name.includes(detail.name) && h("p", null, typed(detail.name)),
    view.effect && h("p.effect", { dir: "auto" }, view.effect),
    line("Set off by:", detail?.trigger),
    line("To play it:", detail?.cue),
    view.cause && h("p.effect", null, "Cause: ", typed(view.cause)),
    offers(view.offers),
  );
}

function header(level, { name, mood, away }) {
  const title = h(level, null, typed(name));
  return h("header", null, title, h("span.mood", null, mood, away && h("small", null, "Away")));
}

/** The player's own name and scores. `offers` draws the buttons for a list of offers. */
export function ownScores(you, offers) {
  return h(
    "section.card.you",
    { id: "you" },
    header("h1", you),
    you.meters.map(meter),
    listOf("dl.facts", you.facts, ({ label, value }) =>
      h("div", null, h("dt", null, label), h("dd", null, value)),
    ),
    offers(you.offers),
  );
}

export function ownConditions({ conditions }, offers) {
  return (
    conditions.length > 0 &&
    h(
      "section.card",
      { id: "conditions" },
      h("h2", null, "Living with"),
      listOf("ul.conditions", conditions, (one) => condition(one, offers)),
    )
  );
}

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

/** Anyone else, in brief. */
export function otherSheet(character) {
  return h(
    "article.card",
    { id: `sheet-${character.id}` },
    header("h2", character),
    character.meters.map(meter),
    listOf("ul.conditions", character.conditions, (one) => h("li", null, conditionName(one))),
  );
}
