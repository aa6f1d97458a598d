// Draws what a player is asked, and what they may tap.
/** @import { Drawn, Page } from "./page.js" */
/** @import { DiceView, OfferView, QuestionView, ThrownView, View } from "./view.js" */
import { sendButton, sendForm, whyRefused } from "./controls.js";
import { figure, h, listOf, typed } from "./elements.js";

const LONGEST_ROLL = 100;
const FOR_ME = "Roll it for me";

/** @type {(question: QuestionView, dice: DiceView) => Drawn} */
function instructions({ needs, adds, so_far, again }, dice) {
  const signed = `${adds > 0 ? "+" : ""}${figure(adds)}`;
  return [
    again && "That one does not count. ",
    so_far && `An ace! ${so_far} so far. `,
    "Roll ",
    h("b", null, dice.text),
    so_far && " again",
    needs || adds === 0 ? "." : `, and the app adds ${signed}.`,
    needs && [so_far ? " In all you need " : " You need ", h("b", null, needs), "."],
  ];
}

/** @type {(dice: DiceView, keys: Drawn) => Drawn} */
const pad = ({ faces }, keys) => h(faces.length % 5 ? "div.keys" : "div.keys.fives", null, keys);

/** @type {(question: QuestionView, dice: DiceView, page: Page) => Drawn} */
function roll(question, dice, page) {
  const { id } = question;
  const box = {
    label: `What ${dice.text} shows`,
    button: "Enter",
    longest: LONGEST_ROLL,
    numeric: true,
  };
  return [
    h(
      dice.acing ? "p.instructions.may-grow" : "p.instructions",
      null,
      instructions(question, dice),
    ),
    dice.faces.length === 0 && sendForm(id, box, page),
    pad(dice, [
      dice.faces.map((face) => sendButton("button", id, `${face}`, face, page)),
      sendButton("button.app-rolls", id, "", FOR_ME, page),
    ]),
    dice.faces.length > 0 && whyRefused(id, page),
  ];
}

/**
 * A die that is answered keeps its place and size, so that the keys of the other do not move.
 * @param {ThrownView} thrown
 */
function answered({ label, dice, shows }) {
  /** @type {(name: string, text: string, value: string) => Drawn} */
  const key = (name, text, value) =>
    h(name + (value === shows ? ".chosen" : ""), { disabled: true }, text);
  return h(
    "div.seat-answered",
    null,
    h("p.asks", null, typed(label)),
    h(
      dice.acing ? "p.instructions.may-grow" : "p.instructions",
      null,
      shows ? ["Your ", dice.text, " shows ", h("b", null, shows), "."] : "The app rolls this one.",
    ),
    pad(dice, [
      dice.faces.map((face) => key("button", `${face}`, `${face}`)),
      key("button.app-rolls", FOR_ME, ""),
    ]),
  );
}

/**
 * One question. With `late`, it is a decision that took its default and can still be changed.
 * @type {(question: QuestionView, page: Page, late?: boolean) => Drawn}
 */
export function asked(question, page, late = false) {
  const { id, label, dice } = question;
  const choices = question.choices.filter(({ value }) => !late || value !== question.default);
  return h(
    late ? "div.seat-question.late" : "div.seat-question",
    { id: `q-${id}`, role: "group", "aria-labelledby": `${id}-label` },
    h("p.asks", { id: `${id}-label` }, typed(label)),
    dice
      ? roll(question, dice, page)
      : [
          listOf("div.decisions", choices, (one) =>
            sendButton("button", id, one.value, one.label, page),
          ),
          whyRefused(id, page),
        ],
  );
}

/** @type {(view: View, page: Page) => Drawn} */
export function allAsked({ questions, thrown }, page) {
  const drawn = questions.map((question) => asked(question, page));
  for (const die of thrown) drawn.splice(die.place, 0, answered(die));
  return drawn;
}

/** @type {(offers: OfferView[], page: Page) => Drawn} */
export function offerButtons(offers, page) {
  return listOf("div.buttons.offers", page.send ? offers : [], ({ key, label, due }) =>
    sendButton(due ? "button.primary" : "button", key, "", label, page),
  );
}

/**
 * A question in a sentence, for a screen reader.
 * @param {QuestionView} question
 */
export function spokenQuestion(question) {
  const { label, dice } = question;
  return `${label} ${dice ? h("p", null, instructions(question, dice)).textContent : ""}`;
}
