// Tells events in a line each.
/** @import { CheckView, EventView, Outcome } from "./view.js" */
import { h, listOf, typed } from "./elements.js";

const names = new Intl.ListFormat("en-GB");

/** @param {Outcome} outcome */
export function summary({ summary, held }) {
  return summary || (held === null ? "" : held ? "Held." : "Did not hold.");
}

/** @param {CheckView} check */
export function waitingFor({ waiting_for, untold }) {
  if (waiting_for.length) return `Waiting for ${names.format(waiting_for)}.`;
  return untold ? "The dice are in. The GM will tell you what happens." : "Waiting for the GM.";
}

/**
 * One player's events. A time is shown where it differs from the one before.
 * @param {EventView[]} events
 */
export function past(events) {
  return listOf("ol.entries", events, ({ kind, title, time, text, outcomes }, n) =>
    h(
      `li.entry.${kind}`,
      null,
      h(
        "div.what",
        null,
        h("b", null, typed(title)),
        time !== events[n - 1]?.time && h("small", null, time),
      ),
      text && h("p", { dir: "auto" }, text),
      outcomes.map((one) => summary(one) && h("p", null, typed(summary(one)))),
    ),
  );
}

/**
 * An event in a few sentences, for a screen reader.
 * @param {EventView} event
 */
export function spokenEvent({ title, line, text, outcomes }) {
  const lines = outcomes.map((one) => `${one.name}: ${summary(one)}`);
  return [`${title}.`, line, text, ...lines].join(" ");
}
