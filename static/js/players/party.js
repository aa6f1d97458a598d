// Draws the party as a row of candles, for the table's screen and for a player's page.
/** @import { Drawn } from "./page.js" */
/** @import { CharacterView } from "./view.js" */
import { candle } from "./candle.js";
import { figure, h, listOf, typed } from "./elements.js";
import { score } from "./sheets.js";

const MOST_CONDITIONS = 2;

/**
 * The worst few conditions, each named once, and how many more there are.
 * @param {CharacterView} character
 */
function worst({ conditions, meters }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { name } of conditions) counts.set(name, (counts.get(name) ?? 0) + 1);
  const shown = [...counts].slice(0, MOST_CONDITIONS);
  const more = conditions.length - shown.reduce((sum, [, count]) => sum + count, 0);
  const lines = shown.map(([name, count]) => h("li", null, typed(name), count > 1 && ` ×${count}`));
  if (more) lines.push(h("li.others", null, `and ${more} more`));
  // Any room that is left goes to a second meter that has moved.
  for (const { label, value, of, rising } of meters.slice(1)) {
    const moved = value !== (rising ? 0 : of);
    if (moved && lines.length < MOST_CONDITIONS)
      lines.push(h("li.others", null, `${label} ${figure(value)}`));
  }
  return listOf("ul.ailments", lines, (line) => line);
}

/**
 * `news` draws what is happening to a character, beside their candle.
 * @type {(party: CharacterView[], news?: (character: CharacterView) => Drawn) => Drawn}
 */
export function partyRow(party, news) {
  return listOf("div.party.night", party, (character) => {
    const { id, name, mood, away, meters, conditions } = character;
    const helpless = conditions.some(({ stops_acting }) => stops_acting);
    return h(
      `article${away ? ".away" : ""}`,
      { id: `sheet-${id}`, "data-mood": character.mood_step },
      candle(character),
      h("h2", null, typed(name)),
      h(
        "p.standing",
        null,
        h("span.mood-word", null, away ? "Away" : helpless ? "Cannot act" : mood),
        meters
          .slice(0, 1)
          .map((meter) => [h("span.unseen", null, ` ${meter.label} `), score(meter)]),
      ),
      worst(character),
      news && h("p.news", null, news(character)),
    );
  });
}
