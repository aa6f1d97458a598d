// The buttons and boxes that send a message. `data-sends` is the message's id.
/** @import { Drawn, Page } from "./page.js" */
import { h } from "./elements.js";

/** @type {(id: string, page: Page) => { given: string } | undefined} */
const unanswered = (id, { outbox }) => outbox?.find((one) => one.id === id);

/**
 * A button that stays in its place while its message is on the way, so that nothing moves.
 * @type {(name: string, id: string, value: string, label: Drawn, page: Page) => Element}
 */
export function sendButton(name, id, value, label, page) {
  const sent = unanswered(id, page);
  const state = { "aria-disabled": sent && "true" };
  const chosen = sent?.given === value ? ".chosen.sent" : "";
  return h(name + chosen, { type: "button", "data-sends": id, value, ...state }, label);
}

/** @type {(id: string, page: Page) => Drawn} */
export const whyRefused = (id, { refusal }) =>
  refusal?.id === id && h("p.error", { id: `${id}-says` }, refusal.text);

/**
 * A box to type in, with its button and any refusal. A `numeric` box is large, with no label shown.
 * @param {string} id
 * @param {{ label: string, button: string, longest: number, numeric?: boolean }} box
 * @param {Page} page
 * @returns {Drawn}
 */
export function sendForm(id, { label, button, longest, numeric }, page) {
  const sent = unanswered(id, page);
  const refused = page.refusal?.id === id;
  return h(
    `form.send-form${numeric ? ".numeric" : ""}${sent ? ".sent" : ""}`,
    { id: `${id}-form`, "data-sends": id },
    h(numeric ? "label.unseen" : "label", { for: `${id}-given` }, label),
    h("input", {
      type: "text",
      id: `${id}-given`,
      value: page.drafts[id] ?? "",
      inputmode: numeric && "numeric",
      autocomplete: "off",
      maxlength: longest,
      required: true,
      readonly: Boolean(sent),
      "aria-invalid": refused && "true",
      "aria-describedby": refused && `${id}-says`,
    }),
    h(numeric ? "button.primary" : "button", { "aria-disabled": sent && "true" }, button),
    whyRefused(id, page),
  );
}

/**
 * While the GM is out of touch: what is waiting to be sent, and a way to take it back.
 * @param {Page} page
 */
export function waitingMessages({ outbox = [], inTouch, cancel }) {
  if (inTouch || !outbox.length) return false;
  const what = outbox.length > 1 ? `Your last ${outbox.length} taps` : "Your last tap";
  return h(
    "p.unsent",
    { id: "unsent" },
    h("span", null, `${what} will be sent when the GM is back in touch.`),
    cancel && h("button", { type: "button", "data-cancels": true }, "Cancel"),
  );
}

/**
 * Why a message did nothing. The styles hide this where the reason is shown beside its control.
 * @param {Page} page
 */
export const lastRefusal = ({ refusal }) =>
  refusal && h("p.refusal", { id: "refusal" }, refusal.text);
