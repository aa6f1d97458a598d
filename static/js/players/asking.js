// Draws what a player is asked, and what they may tap. A button's `data-answers` names the
// question or offer, and its value is the answer.
import { figure, h, listOf, typed } from "./elements.js";

const answer = (name, id, value, label, more) =>
  h(name, { type: "button", "data-answers": id, value, ...more }, label);

function instructions({ dice, needs, adds, so_far, again }) {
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

function roll(question, { drafts, refusal }) {
  const { id, dice } = question;
  const says = refusal?.id === id && `${id}-says`;
  const box = h("input", {
    type: "text",
    id: `${id}-given`,
    name: "given",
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
    h("p", null, instructions(question)),
    listOf("div.die-faces", dice.faces, (face) => answer("button", id, face, face)) ||
      h("form.typed-roll", { id: `${id}-form`, "data-answers": id }, box, enter),
    says && h("p.error", { id: says }, refusal.text),
    answer("button.app-rolls", id, "", "Roll it for me"),
  ];
}

function choices({ id, choices }, without) {
  const offered = choices.filter(({ value }) => value !== without);
  return listOf("div.decisions", offered, ({ value, label }) => answer("button", id, value, label));
}

function waiting({ given }, { choices = [] }, inTouch) {
  const what = choices.find(({ value }) => value === given)?.label ?? (given || "Roll it for me");
  const where = inTouch ? "Sending…" : "It will be sent when the GM is back in touch.";
  return h("p.sent", null, h("b", null, what), " ", where);
}

/** One question. With `late`, it is a decision that took its default and can still be changed. */
export function asked(question, seat, late) {
  const { id, label, dice } = question;
  const sent = seat.outbox.find((one) => one.id === id);
  const open = () => (dice ? roll(question, seat) : choices(question, late && question.default));
  return h(
    "div.seat-question",
    { id: `q-${id}`, role: "group", "aria-labelledby": `${id}-label` },
    h("p.asks", { id: `${id}-label` }, typed(label)),
    sent ? waiting(sent, question, seat.inTouch) : open(),
    !dice && seat.refusal?.id === id && h("p.error", null, seat.refusal.text),
  );
}

export function offerButtons(offers, seat) {
  return listOf("div.buttons.offers", offers, ({ key, label, due }) => {
    const sent = seat.outbox.find((one) => one.id === key);
    if (sent) return waiting({ given: label }, {}, seat.inTouch);
    return answer(due ? "button.primary" : "button", key, "", label, { id: `o-${key}` });
  });
}

/** A question in a sentence, for a screen reader. */
export function spokenQuestion(question) {
  return `${question.label} ${question.dice ? h("p", null, instructions(question)).textContent : ""}`;
}
