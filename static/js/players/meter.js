// Draws a meter's bar, for the GM's screens and the players'. `players/gauges.py` lays it out.
/** @import { MeterView } from "./view.js" */
import { figure, h } from "./elements.js";

const LINE = 13; // between the labels of marks that would touch

/** @param {number} number */
const percent = (number) => `${number}%`;

/** @param {MeterView} meter */
function bar({ start, fill, parts, cuts, marks }) {
  const lines = Math.max(0, ...marks.map(({ line }) => line));
  const label = marks.map(({ name, value }) => `${name} at ${figure(value)}.`).join(" ");
  const described = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  /** @type {(part: string, at: number, width: number) => Element} */
  const stretch = (part, at, width) =>
    h("rect", { part, x: percent(at), y: 2, width: percent(width), height: 10, rx: 2 });
  /** @type {(part: string, at: number, y2: number) => Element} */
  const stroke = (part, at, y2) => h("line", { part, x1: percent(at), x2: percent(at), y2 });
  return h(
    "svg",
    { part: "bar", height: label ? 30 + LINE * lines : 14, ...described },
    stretch("track", 0, 100),
    stretch("fill", start, fill),
    parts.map(({ at, width }, n) => stretch(`harm harm${n + 1}`, at, width)),
    cuts.map((at) => stroke("cut", at, 14)),
    marks.map(({ at, anchor, name, line }) => [
      stroke("mark", at, 16 + LINE * line),
      h("text", { part: "name", x: percent(at), y: 27 + LINE * line, "text-anchor": anchor }, name),
    ]),
  );
}

/** Defines `<meter-bar data-meter="…">`. Its bar is in a shadow root, so a redraw leaves it be. */
export function defineMeterBar() {
  if (customElements.get("meter-bar")) return;
  customElements.define(
    "meter-bar",
    class extends HTMLElement {
      static observedAttributes = ["data-meter"];
      #root = this.attachShadow({ mode: "open" });

      attributeChangedCallback() {
        this.#root.replaceChildren(bar(JSON.parse(this.dataset.meter ?? "")));
      }
    },
  );
}
