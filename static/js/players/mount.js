// Puts a players' view into an element, and turns what the player does there into messages.
/** @import { Link, Options, Page, Sent } from "./page.js" */
import { first } from "../dom.js";
import { announcer } from "./announcing.js";
import { h } from "./elements.js";
import { layOut } from "./layouts.js";
import { defineMeterBar } from "./meter.js";
import { morph } from "./morph.js";
import { revealer } from "./revealing.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;
const MOST_READ = 20;

/**
 * Whether this is the second of a double tap, which would land on whatever the first one drew.
 * @param {MouseEvent} tap
 * @param {MouseEvent} [last]
 */
function isSecondTap(tap, last) {
  if (!last || tap.detail === 0) return false;
  const near = Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < DOUBLE_TAP_PX;
  return near && tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
}

/**
 * Takes over `element`, which needs the styles of css/players.css.
 * @param {Element | ShadowRoot} element
 * @param {Options} [options]
 */
export function mount(element, options = {}) {
  const root = /** @type {HTMLElement} */ (h("div.seat"));
  const spoken = h("div.unseen", { id: "spoken", "aria-live": "polite" });
  /** @type {Pick<Page, "memory" | "drafts"> & Options} */
  const own = { ...options, memory: options.memory ?? {}, drafts: {} };
  /** @type {[Sent | undefined, Link]} */
  let last = [undefined, {}];
  /** @type {MouseEvent | undefined} */
  let lastTap;

  const reveal = revealer(root);
  const announce = announcer(spoken, () => {
    if (!own.send) return;
    if (!first("textarea:focus", root))
      first(".lit, .whisper", root)?.scrollIntoView({ block: "nearest" });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  });

  /**
   * Draws what a seat was sent, or with no view, only `link.status` and `link.trouble`.
   * @param {Sent | undefined} sent
   * @param {Link} [link]
   */
  function draw(sent, link = {}) {
    const wasAnswering = first("#under-way :focus, .offers :focus", root);
    const wasAsked = first(".lit", root);
    morph(root, layOut(sent, { ...link, ...own }));
    // The button that was pressed has gone, so a keyboard goes on from the check.
    if (wasAnswering && !first(":focus", root))
      first(".moment", root)?.focus({ preventScroll: true });
    if (wasAsked && !first(".lit", root)) first(".you", root)?.scrollIntoView({ block: "nearest" });
    reveal();
    announce(sent, link);
    last = [sent, link];
  }

  root.addEventListener("click", (tap) => {
    const button = /** @type {Element} */ (tap.target).closest("button");
    if (button?.type !== "button" || isSecondTap(tap, lastTap)) return;
    lastTap = tap;
    const { sends, cancels, read } = button.dataset;
    if (sends && button.getAttribute("aria-disabled") !== "true") own.send?.(sends, button.value);
    if (cancels !== undefined) for (const { id } of last[1].outbox ?? []) own.cancel?.(id);
    if (read) {
      own.memory.read = [read, ...(own.memory.read ?? [])].slice(0, MOST_READ);
      own.remember?.();
      draw(...last);
    }
  });
  root.addEventListener("input", ({ target }) => {
    const { form, dataset, value } = /** @type {HTMLInputElement} */ (target);
    if (form?.dataset.sends) own.drafts[form.dataset.sends] = value;
    if (dataset.notes) {
      own.memory.notes = { ...own.memory.notes, [dataset.notes]: value };
      own.remember?.();
    }
  });
  root.addEventListener("submit", (event) => {
    const { sends } = /** @type {HTMLFormElement} */ (event.target).dataset;
    if (!sends) return;
    event.preventDefault();
    const given = own.drafts[sends]?.trim();
    if (given) own.send?.(sends, given);
  });

  defineMeterBar();
  element.replaceChildren(root, spoken);
  return { draw };
}
