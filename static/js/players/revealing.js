// Fades in what is new, in stages: the dice, then the verdict, then what it did.
import { all } from "../dom.js";

const STAGE_MS = 450;
const APPEAR = [{ opacity: 0, translate: "0 0.4rem" }, {}];

/**
 * Returns a function to call after each drawing. An element's `data-reveal` is its stage, and then
 * any text that changes when it is news. What the page opens with is not news.
 * @param {Element} root
 */
export function revealer(root) {
  /** @type {Set<string | undefined> | undefined} */
  let shown;
  return () => {
    const marked = all("[data-reveal]", root);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const element of shown && !still ? marked : []) {
      const { reveal = "" } = element.dataset;
      const delay = Number.parseInt(reveal, 10) * STAGE_MS;
      if (!shown?.has(reveal))
        element.animate(APPEAR, { delay, duration: STAGE_MS, fill: "backwards" });
    }
    if (marked.length) shown = new Set(marked.map(({ dataset }) => dataset.reveal));
  };
}
