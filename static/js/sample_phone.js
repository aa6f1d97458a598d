// A sample's phone: a player's page beside the GM's screen, or in its place, with no relay.
// It is fetched on first use, and is handed the page's own requests.
/** @import { Link, Sent } from "./players/page.js" */
import { first } from "./dom.js";
import { h } from "./players/elements.js";
import { embed, stylesheet } from "./players_view.js";

/** @typedef {{ sent: Sent | null, next: string, refusal: string, changed: boolean }} Shown */

const root = document.documentElement;
const button = () => first("[data-do=samplePhone]");

/**
 * Adds the phone to the page, closed. Returns the function that opens and closes it.
 * @param {Pick<typeof import("./requests.js"), "post" | "refresh" | "whenIdle">} requests
 */
export async function addPhone({ post, refresh, whenIdle }) {
  let campaign = ""; // whose phone is open
  let next = "";
  /** @type {Link["refusal"]} */
  let refusal;

  const back = h("button.quiet.small", { type: "button" }, [
    h("span.in-place", null, "‹ GM’s screen"),
    h("span.at-side", null, "Put the phone away"),
  ]);
  const play = h("button.primary.small", { type: "button" }, "Play the next step");
  const glass = /** @type {HTMLElement} */ (h("div.glass", { tabindex: 0 }));
  const frame = h(
    "aside",
    { id: "sample-phone", "aria-label": "A player’s phone", hidden: "hidden" },
    h("div.as-gm", null, back, play),
    glass,
  );
  document.body.append(frame);
  const [page] = await Promise.all([
    embed(glass, { send: (id, given) => exchange({ tap: { id, given } }) }),
    stylesheet(document.head, "sample_phone.css"),
  ]);

  /** @param {{ tap?: { id: string, given: string }, opens?: boolean }} [news] */
  function exchange({ tap, opens } = {}) {
    const taps = tap
      ? [{ ...tap, attempt: crypto.getRandomValues(new Uint32Array(2)).join("-") }]
      : [];
    whenIdle(async (ask) => {
      if (!campaign) return;
      const live = { campaign, taps, opens };
      const shown = /** @type {Shown | undefined} */ (
        (await ask({ method: "LIVE", url: "sample", live })).phone
      );
      if (!shown) return show("");
      if (tap) refusal = shown.refusal ? { id: tap.id, text: shown.refusal } : undefined;
      next = shown.next;
      play.toggleAttribute("hidden", !next);
      const sent = shown.sent?.view ? shown.sent : undefined;
      page.draw(sent, { inTouch: true, refusal, status: sent ? "" : "This seat has no character" });
      if (shown.changed) refresh();
    });
  }

  /** @param {string} id The campaign, or nothing to put the phone away. */
  function show(id) {
    campaign = id;
    frame.toggleAttribute("hidden", !id);
    root.toggleAttribute("data-sample-phone", Boolean(id));
    if (id) exchange({ opens: true });
  }

  function toggle() {
    show(campaign ? "" : (button()?.dataset.campaign ?? ""));
    (campaign ? glass : button())?.focus({ preventScroll: true });
  }

  back.addEventListener("click", toggle);
  play.addEventListener("click", () => post(next));
  addEventListener("drawn", () => {
    if (campaign && campaign === button()?.dataset.campaign) exchange();
    else show("");
  });
  return toggle;
}
