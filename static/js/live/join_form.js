// The form for a new character, drawn from the game's fields. Python checks what is typed.
import { fold, h } from "../players/elements.js";

/** @import { FormField, Wish } from "./protocol.js" */
/** @typedef {Record<string, string>} Errors by field */

/** @type {(name: string, label: string) => FormField} */
const words = (name, label) => {
  return { name, label, control: "words", hint: "", default: "", options: [], fold: "" };
};
const OWN_FIELDS = [words("name", "Character’s name"), words("player", "Your name")];
const KEYBOARDS = {
  words: { maxlength: 120, dir: "auto" },
  code: { maxlength: 120, autocapitalize: "off", spellcheck: "false" },
  // A phone's number pad has no minus key, so the buttons also reach negative numbers.
  number: { maxlength: 12, inputmode: "numeric" },
};

/**
 * @param {FormField} field
 * @param {string[]} values
 * @param {Record<string, string | false>} described
 */
function control({ name, label, control: kind, options }, values, described) {
  const own = { id: `f-${name}`, name, ...described };
  const titled = h("label", { for: own.id }, label);
  /** @type {(type: string, value: string) => Element} */
  const box = (type, value) => h("input", { type, name, value, checked: values.includes(value) });
  if (kind === "tick")
    return h("label.tick", null, box("checkbox", "true"), h("span", null, label));
  if (kind === "select") {
    const listed = options.map(({ value, label }) =>
      h("option", { value, selected: values.includes(value) }, label),
    );
    return [titled, h("select", own, listed)];
  }
  if (kind === "ticks" || kind === "choice") {
    const [tag, type] = kind === "ticks" ? ["label.tick", "checkbox"] : ["label", "radio"];
    const boxes = options.map((one) =>
      h(tag, null, box(type, one.value), h("span", null, one.label)),
    );
    return [h("legend", null, label), kind === "ticks" ? boxes : h("div.segments", null, boxes)];
  }
  const text = { type: "text", value: values[0], autocomplete: "off", ...KEYBOARDS[kind] };
  const input = h("input", { ...own, ...text });
  if (kind !== "number") return [titled, input];
  /** @type {(by: number, word: string, sign: string) => Element} */
  const step = (by, word, sign) =>
    h(
      "button",
      { type: "button", "data-step": by, "aria-label": `${label}: ${word}`, tabindex: -1 },
      sign,
    );
  return [titled, h("div.stepper", null, step(-1, "less", "−"), input, step(1, "more", "+"))];
}

/**
 * @param {FormField[]} fields
 * @param {FormData | undefined} typed what the player has entered so far
 * @param {Errors} errors
 */
export function characterForm(fields, typed, errors) {
  /** @param {FormField} field */
  function draw(field) {
    const [error, id] = [errors[field.name], `f-${field.name}-says`];
    const says = error || field.hint;
    const values = typed ? typed.getAll(field.name).map(String) : [field.default];
    const described = {
      "aria-invalid": Boolean(error) && "true",
      "aria-describedby": !!says && id,
    };
    return h(
      ["ticks", "choice"].includes(field.control) ? "fieldset.field" : "div.field",
      null,
      control(field, values, described),
      says && h(error ? "p.error" : "p.hint", { id }, says),
    );
  }

  /** @param {string} heading */
  const under = (heading) => fields.filter((field) => field.fold === heading).map(draw);
  const headings = new Set(fields.map((field) => field.fold).filter(Boolean));
  return h(
    "form",
    { id: "new-character" },
    OWN_FIELDS.map(draw),
    under(""),
    [...headings].map((heading, index) => fold(`fold-${index}`, heading, under(heading))),
    h("div.buttons.even", null, h("button.primary", null, "Ask to join")),
  );
}

/**
 * @param {FormField[]} fields
 * @param {FormData} typed
 * @returns {Wish}
 */
export function wishFrom(fields, typed) {
  const text = (/** @type {unknown} */ value) => String(value ?? "").toWellFormed();
  const inputs = fields.map(({ name, control }) => {
    if (control === "ticks") return [name, typed.getAll(name).map(text)];
    return [name, control === "tick" ? String(typed.has(name)) : text(typed.get(name))];
  });
  const [name, player] = OWN_FIELDS.map((field) => text(typed.get(field.name)));
  return { name, player, inputs: Object.fromEntries(inputs) };
}
