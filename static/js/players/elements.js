// Builds elements from data. Whatever comes over the network only ever becomes text.
/** @import { Drawn } from "./page.js" */

const SVG = new Set(
  "svg g rect line text path circle ellipse radialGradient linearGradient stop".split(" "),
);

/**
 * An element. `name` may carry classes, as in "p.hint". False and null attributes are left out.
 * @param {string} name
 * @param {Record<string, string | number | boolean | null | undefined> | null} [attributes]
 * @param {Drawn[]} children
 */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Drawn} drawn
 * @returns {(Node | string)[]}
 */
function nodes(drawn) {
  if (Array.isArray(drawn)) return drawn.flatMap(nodes);
  if (drawn instanceof Node) return [drawn];
  return drawn || drawn === 0 ? [`${drawn}`] : [];
}

/**
 * Words that someone typed, which may run right to left.
 * @param {string} text
 */
export const typed = (text) => h("bdi", null, text);

/**
 * A whole number, with a true minus sign.
 * @param {number} number
 */
export const figure = (number) => String(number).replace("-", "−");

/**
 * A list with an item for each of `items`, or nothing if there are none.
 * @template T
 * @param {string} name
 * @param {T[]} items
 * @param {(item: T, index: number) => Drawn} draw
 */
export const listOf = (name, items, draw) => items.length > 0 && h(name, null, items.map(draw));

/**
 * @param {string} id
 * @param {Drawn} summary
 * @param {Drawn[]} children
 */
export const fold = (id, summary, ...children) =>
  h("details.more", { id }, h("summary", null, summary), children);
