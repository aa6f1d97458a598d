// Draws what a player is asked, and what they may tap. A button's `data-sends` names the question
// or offer, and its value is the answer.
/** @import { Drawn, Page } from "./page.js" */
/** @import { DiceView, OfferView, QuestionView } from "./view.js" */
import { figure, h, listOf, typed } from "./elements.js";

/** @type {(name: string, id: string, value: string, label: Drawn) => Element} */
const answer = (name, id, value, label) =>
  h(name, { type: "button", "data-sends": id, value }, label);

/** @type {(question: QuestionView, dice: DiceView) => Drawn} */
function instructions({ needs, adds, so_far, again }, dice) {
  const signed = `${adds > 0 ? "+" : ""}${figure(adds)}`;
  return [
    again && "That one does not count. ",
    so_far && `An ace! ${so_far} so far. `,
    "Roll ",
    h("b", null, dice.text),
    so_far && " again",
    adds === 0 ? "." : ` (the app adds ${signed}).`,
    needs && [so_far ? " In all you need " : " You need to roll ", h("b", null, needs), "."],
  ];
}

/** @type {(question: QuestionView, dice: DiceView, page: Page) => Drawn} */
function roll(question, dice, { drafts, refusal }) {
  const { id } = question;
  const says = refusal?.id === id && `${id}-says`;
  const box = h("input", {
    type: "text",
    id: `${id}-given`,
    value: drafts[id] ?? "",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 100,
    required: true,
    "aria-label": `What ${dice.text} shows`,
    "aria-invalid": says && "true",
    "aria-describedby": says,
  });
  const enter = h("button.primary", null, "Enter");
  return [
    h("p", null, instructions(question, dice)),
    listOf("div.die-faces", dice.faces, (face) => answer("button", id, `${face}`, face)) ||
      h("form.typed-roll", { id: `${id}-form`, "data-sends": id }, box, enter),
    says && h("p.error", { id: says }, refusal?.text),
    answer("button.app-rolls", id, "", "Roll it for me"),
  ];
}

/** @type {(question: QuestionView, without: string | false) => Drawn} */
function choices({ id, choices }, without) {
  const offered = choices.filter(({ value }) => value !== without);
  return listOf("div.decisions", offered, ({ value, label }) => answer("button", id, value, label));
}

/** @type {(id: string, what: string, page: Page) => Drawn} */
function waiting(id, what, { inTouch, cancel }) {
  const where = inTouch ? "Sending…" : "It will be sent when the GM is back in touch.";
  const back =
    !inTouch && cancel && h("button.quiet", { type: "button", "data-cancels": id }, "Cancel");
  return h("p.sent", null, h("b", null, what), " ", where, back);
}

/**
 * One question. With `late`, it is a decision that took its default and can still be changed.
 * @type {(question: QuestionView, page: Page, late?: boolean) => Drawn}
 */
export function asked(question, page, late = false) {
  const { id, label, dice } = question;
  const sent = page.outbox?.find((one) => one.id === id);
  const chosen = question.choices.find(({ value }) => value === sent?.given)?.label;
  const open = dice ? roll(question, dice, page) : choices(question, late && question.default);
  return h(
    "div.seat-question",
    { id: `q-${id}`, role: "group", "aria-labelledby": `${id}-label` },
    h("p.asks", { id: `${id}-label` }, typed(label)),
    sent ? waiting(id, chosen ?? (sent.given || "Roll it for me"), page) : open,
    !dice && page.refusal?.id === id && h("p.error", null, page.refusal.text),
  );
}

/** @type {(offers: OfferView[], page: Page) => Drawn} */
export function offerButtons(offers, page) {
  return listOf("div.buttons.offers", page.send ? offers : [], ({ key, label, due }) => {
    if (page.outbox?.some((one) => one.id === key)) return waiting(key, label, page);
    return answer(due ? "button.primary" : "button", key, "", label);
  });
}

/**
 * A question in a sentence, for a screen reader.
 * @param {QuestionView} question
 */
export function spokenQuestion(question) {
  const { label, dice } = question;
  return `${label} ${dice ? h("p", null, instructions(question, dice)).textContent : ""}`;
}
