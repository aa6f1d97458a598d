// Draws dice that have been thrown, and a roll against its target.
/** @import { Drawn } from "./page.js" */
/** @import { RollView, StepView } from "./view.js" */
import { h, listOf, typed } from "./elements.js";

const KITE = "M32 2L61 28V38L32 62L3 38V28z";
const SQUARE = "M13 6H51q7 0 7 7V51q0 7-7 7H13q-7 0-7-7V13q0-7 7-7z";
/** @type {Record<string, string>} */
const OUTLINES = {
  4: "M32 0L64 54H0z",
  8: "M32 1L63 32L32 63L1 32z",
  10: KITE,
  12: "M32 2L62 24L51 59H13L2 24z",
  20: "M32 1L59 16V48L32 63L5 48V16z",
  100: KITE,
};

/** @param {RollView} roll */
function die({ dice, total, passed }) {
  const sides = dice.match(/d(\d+)/)?.[1] ?? "";
  return h(
    `span.thrown${passed ? ".passed" : ""}`,
    null,
    h(
      "svg",
      { viewBox: "0 0 64 64", "aria-hidden": "true" },
      h("path", { d: OUTLINES[sides] ?? SQUARE }),
    ),
    h("span.unseen", null, `${dice} shows `),
    h("b", null, total),
  );
}

/**
 * The dice of a step that were thrown against a target.
 * @param {StepView} step
 */
export const aimed = ({ rolls }) => rolls.filter(({ label, passed }) => label || passed !== null);

/**
 * Whether a step passed: one passing die is enough. If the dice do not say, its tone does.
 * @param {StepView} step
 */
function hasPassed(step) {
  const judged = aimed(step).filter(({ passed }) => passed !== null);
  return judged.length ? judged.some(({ passed }) => passed) : step.tone !== "bad";
}

/**
 * The dice, what they had to show, and whether they did.
 * @type {(step: StepView, key: string) => Drawn}
 */
export function againstTarget(step, key) {
  const rolls = aimed(step);
  const [{ label, needs }] = rolls;
  const passed = hasPassed(step);
  return h(
    `div.trial${passed ? "" : ".failed"}`,
    null,
    h("p.dice-thrown", { "data-reveal": `0 ${key}` }, rolls.map(die)),
    h(
      "div",
      null,
      h("p.eyebrow", null, typed(label || "Your roll")),
      h("p.verdict", { "data-reveal": `1 ${key}` }, passed ? "You passed" : "You failed"),
      needs && h("p.needed", null, "You needed ", h("b", null, needs)),
    ),
  );
}

/**
 * A line of the story, with its dice.
 * @param {StepView} step
 */
export function storyLine({ text, tone, rolls }) {
  /** @param {RollView} roll */
  const small = ({ dice, total, faces }) =>
    h(
      "span.die",
      null,
      h("small", null, dice, " "),
      h("b", null, total),
      faces.length > 1 && h("small", null, " ", faces.join(", ")),
    );
  return h(`li.${tone}`, null, listOf("span.dice", rolls, small), " ", typed(text));
}
