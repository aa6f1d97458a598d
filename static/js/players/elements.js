// Builds elements from data. Whatever comes over the network only ever becomes text.
import { Idiomorph } from "idiomorph";

const SVG = new Set(["svg", "rect", "line", "text"]);

/** An element. `name` may carry classes, as in "p.hint". False, empty and null parts are left out. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Words that someone typed, which may run right to left. */
export const typed = (text) => h("bdi", null, text);

/** A whole number, with a true minus sign. */
export const figure = (number) => String(number).replace("-", "−");

/** A list with an item for each of `items`, or nothing if there are none. */
export const listOf = (name, items, draw) => items.length > 0 && h(name, null, items.map(draw));

/** Changes the page to match. Focus, folds and a half-typed roll stay as they are. */
export function show(...children) {
  Idiomorph.morph(document.getElementById("seat"), h("div", null, children).childNodes, {
    morphStyle: "innerHTML",
    ignoreActiveValue: document.activeElement?.matches("input"),
    callbacks: { beforeAttributeUpdated: (name) => name !== "open" },
  });
}

/** For screen readers only. */
export function speak(text) {
  if (text) document.getElementById("spoken").textContent = text;
}
