// Draws a character's first meter as a candle. Its height is what they have left, and its flame
// follows their mood.
/** @import { CharacterView } from "./view.js" */
import { h } from "./elements.js";

const BURNS = 116; // from a whole candle to a stub, in the drawing's units
/** What is left at each step of mood, for when the numbers are hidden. */
const LEFT_BY_MOOD = [1, 0.7, 0.42, 0.14, 0];

/** How the light falls off, from the flame outwards. */
const GLOW = [0.5, 0.3, 0.17, 0.1, 0.055, 0.028, 0.01, 0];

const WAX = "M42 62q2-4 7-2q11 4 21-1q6-3 8 2V204H42z";
/** Each runs down from the rim once no more than its share of the candle is left. */
const DRIPS = /** @type {const} */ ([
  [0.9, "M70 60q7-3 9 1q2 6 1 17q0 5-3 5t-3-5v-7q-1-4-4-5z"],
  [0.65, "M41 63q2-5 8-3l5 2q-1 3-1 9q0 4-3 4t-3-3q-1 5-1 18q0 5-3.5 5T39 90q0-18 2-27z"],
  [0.4, "M57 63q6 0 11-2q-2 4-2 19q0 5-3 5t-3-5q0-13-3-17z"],
]);
const FLAME = "M0-43C3-31 11-23 11-11C11-3 6 2 0 2S-11-3-11-11C-11-23-3-31 0-43z";
const CORE = "M0-26C2-19 6-15 6-8C6-3 3 0 0 0S-6-3-6-8C-6-15-2-19 0-26z";
const SMOKE = "M61 48c-7-9 7-14 1-24s8-14 3-26s-8-13-2-22";

/**
 * From 1 for a whole candle to 0 for a stub.
 * @param {CharacterView} character
 */
function left({ meters: [meter], mood_step }) {
  if (!meter) return LEFT_BY_MOOD[mood_step];
  return (meter.rising ? 100 - meter.share : meter.share) / 100;
}

/** @param {CharacterView} character */
export function candle(character) {
  const share = left(character);
  const [halo, wax] = [`halo-${character.id}`, `wax-${character.id}`];
  const burnt = { transform: `translate(0 ${Math.round(BURNS * (1 - share))})` };
  return h(
    "svg.candle",
    { viewBox: "0 0 120 220", "aria-hidden": "true", "data-left": share },
    h(
      "radialGradient",
      { id: halo },
      GLOW.map((opacity, n) =>
        h("stop.glow", { offset: n / (GLOW.length - 1), "stop-opacity": opacity }),
      ),
    ),
    h(
      "linearGradient",
      { id: wax },
      h("stop.edge", { offset: 0 }),
      h("stop.lit", { offset: 0.35 }),
      h("stop.shade", { offset: 1 }),
    ),
    h("g.burns", burnt, h("circle.halo", { cx: 60, cy: 40, r: 190, fill: `url(#${halo})` })),
    h("path.was", { d: "M43.5 196V64h33V196" }),
    // The inner drawing cuts off the wax that has sunk into the holder.
    h(
      "svg",
      { width: 120, height: 200 },
      h(
        "g.burns",
        burnt,
        h("path", { d: WAX, fill: `url(#${wax})` }),
        DRIPS.map(([from, d]) => share <= from && h("path.drip", { d })),
      ),
    ),
    h("ellipse.drip", { cx: 60, cy: 199, rx: 20 + 14 * (1 - share), ry: 2 + 3 * (1 - share) }),
    h("path.handle", { d: "M98 203a9 9 0 1 1 9 3" }),
    h("path.holder", { d: "M16 199h88q-4 11-26 12l5 6H37l5-6q-22-1-26-12z" }),
    h("path.handle", { d: "M16 199.5h88" }),
    h(
      "g.burns",
      burnt,
      h("path.smoke", { d: SMOKE }),
      h(
        "g",
        { transform: "translate(60 55)" },
        h(
          "g.flame",
          null,
          h("g.sways", null, h("path.fire", { d: FLAME }), h("path.core", { d: CORE })),
        ),
      ),
      h("path.wick", { d: "M60 62q-1-7 1-12" }),
    ),
  );
}
