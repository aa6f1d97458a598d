// Tells a screen reader what is new, and calls a player back to a whisper or a question.
/** @import { Link, Sent } from "./page.js" */
import { spokenQuestion } from "./asking.js";
import { h } from "./elements.js";
import { spokenEvent } from "./events.js";

/**
 * All that could be said of a view, by what it is about.
 * @param {Sent | undefined} sent
 * @param {Link} link
 * @returns {Map<string, string>}
 */
function sayings(sent, { refusal }) {
  const { latest, check, paused, questions = [] } = sent?.view ?? {};
  const said = new Map();
  for (const { id, text } of sent?.whispers ?? []) said.set(`!${id}`, `The GM whispers: ${text}`);
  if (latest) said.set(JSON.stringify(latest), spokenEvent(latest));
  if (check && questions.length) said.set(`!${check.title}`, `${check.title}. ${check.line}`);
  for (const question of questions) said.set(question.id, spokenQuestion(question));
  if (paused) said.set("paused", "Paused. Someone has asked for the scene to stop.");
  if (refusal) said.set(refusal.id + refusal.text, refusal.text);
  return said;
}

/**
 * Keeps `region` to the latest news. What leaves the view, such as a withdrawn whisper, leaves it.
 * @param {Element} region
 * @param {() => void} callBack is called for news that the player must see
 */
export function announcer(region, callBack) {
  /** @type {Map<string, string> | undefined} */
  let known;
  /** @type {Map<string, Element>} */
  let shown = new Map();
  /** @type {(sent: Sent | undefined, link: Link) => void} */
  return (sent, link) => {
    const now = sayings(sent, link);
    const asked = sent?.view?.questions.map(({ id }) => id) ?? [];
    const news = [...now].filter(([key]) => (known ? !known.has(key) : asked.includes(key)));
    for (const [key, line] of shown) if (news.length || !now.has(key)) line.remove();
    if (news.length) {
      shown = new Map(news.map(([key, text]) => [key, h("p", null, text)]));
      region.append(...shown.values());
    }
    if (news.some(([key]) => key.startsWith("!"))) callBack();
    if (sent?.view) known = now;
  };
}
