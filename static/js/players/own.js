// Draws what a player can do besides roll: pause, answer a whisper, choose a madness, switch a
// theme off, read the rules and keep notes. `players/messages.py` checks what these send.
/** @import { Drawn, Page } from "./page.js" */
/** @import { MadnessChoice, OwnView, WhisperView } from "./view.js" */
import { sendButton, sendForm, whyRefused } from "./controls.js";
import { fold, h, listOf, typed } from "./elements.js";

const LONGEST_NOTES = 20_000;

/** @type {(own: OwnView, paused: boolean, page: Page) => Drawn} */
export function pauseButton({ pause }, paused, page) {
  const label = [h("span.bars", { "aria-hidden": "true" }), "Pause"];
  return !paused && sendButton("button.pause", pause, "", label, page);
}

/** @type {(whisper: WhisperView, page: Page) => Drawn} */
function answerTo({ key, answer, longest }, page) {
  if (answer) return h("p.answered", null, "You answered: ", typed(answer));
  return sendForm(key, { label: "Answer the GM", button: "Send", longest }, page);
}

/** @type {(whisper: WhisperView, page: Page) => Drawn} */
export function whisperCard(whisper, page) {
  const { id, text } = whisper;
  return h(
    "section.card.whisper",
    { id, "data-reveal": `0 ${id}` },
    h("p.eyebrow", null, "Only you"),
    h("p.lede", { dir: "auto" }, text),
    answerTo(whisper, page),
    h("button.quiet", { type: "button", "data-read": id }, "Put it away"),
  );
}

/** @type {(whispers: WhisperView[], page: Page) => Drawn} */
export const pastWhispers = (whispers, page) =>
  listOf("ul.whispers", whispers, (one) =>
    h("li", null, h("p.notes", { dir: "auto" }, one.text), answerTo(one, page)),
  );

/** @type {(choice: MadnessChoice, page: Page) => Drawn} */
export function madnessChoice({ key, suggestions, longest }, page) {
  return h(
    "div.choose",
    { role: "group", "aria-labelledby": `${key}-label` },
    h("p.asks", { id: `${key}-label` }, "Choose the form that it takes"),
    suggestions.map(({ name, trigger, cue }) => {
      const about = [trigger, cue].map((text) => text && h("small", null, typed(text)));
      return sendButton("button.pick", key, name, [h("b", null, typed(name)), about], page);
    }),
    sendForm(key, { label: "Or write your own", button: "Choose", longest }, page),
  );
}

/** @type {(own: OwnView, page: Page) => Drawn} */
export function themes({ themes }, page) {
  return fold(
    "themes",
    "Leave a theme out",
    h(
      "p.hint",
      null,
      "It is then left out for the whole table. No screen says who asked, and only the GM can bring it back.",
    ),
    listOf("ul.themes", themes, ({ key, label, off }) =>
      h(
        "li",
        null,
        h("span", null, label),
        off
          ? h("span.tag", null, "Left out")
          : sendButton(
              "button.small",
              key,
              "",
              ["Leave out", h("span.unseen", null, ` ${label}`)],
              page,
            ),
        whyRefused(key, page),
      ),
    ),
  );
}

/**
 * A line of a rule. One that is indented belongs to the line above, and is drawn beneath it.
 * @type {(line: string) => Drawn}
 */
function sentence(line) {
  if (!line.startsWith("  ")) return h("p", { dir: "auto" }, line);
  return h("div.beneath", null, sentence(line.slice(2)));
}

/** @param {OwnView} own */
export function rules({ rules: { title, summary, topics } }) {
  return fold(
    "rules",
    "The rules",
    h("h2", null, typed(title)),
    h("p", { dir: "auto" }, summary),
    topics.map((topic) => [
      h("h3", null, typed(topic.title)),
      topic.text.split("\n").map(sentence),
    ]),
  );
}

/** @type {(who: string, page: Page) => Drawn} */
export function notes(who, { memory }) {
  return fold(
    "notes",
    "Your notes",
    h(
      "label.hint",
      { for: "own-notes" },
      "They stay on this device. No one else gets them, not even the GM.",
    ),
    h(
      "textarea",
      { id: "own-notes", "data-notes": who, rows: 7, maxlength: LONGEST_NOTES, dir: "auto" },
      memory.notes?.[who],
    ),
  );
}
