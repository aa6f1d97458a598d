// Changes a part of the page to match a new drawing of it.
/** @import { Drawn } from "./page.js" */
import { Idiomorph } from "idiomorph";
import { h } from "./elements.js";

/**
 * Focus, open folds and the text that is being typed stay as they are.
 * @param {Element} element
 * @param {Drawn[]} children
 */
export function morph(element, ...children) {
  const typing = element.querySelector("input:focus, textarea:focus");
  Idiomorph.morph(element, [...h("div", null, children).childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: (name, node) =>
        name !== "open" && !(name === "value" && node === typing),
    },
  });
}
