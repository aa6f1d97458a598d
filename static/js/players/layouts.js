// Chooses a view's layout, and draws the bar and the notices that all screens share.
/** @import { Drawn, Page, Sent } from "./page.js" */
import { lastRefusal, waitingMessages } from "./controls.js";
import { h, typed } from "./elements.js";
import { pauseButton } from "./own.js";
import { ownPage, printedSheet } from "./own_page.js";
import { tableLayout, tablePage } from "./table_page.js";

/** @type {(sent: Sent | undefined, page: Page) => Drawn} */
function topBar(sent, page) {
  const view = sent?.view;
  const when =
    view &&
    (view.you
      ? view.round
        ? `Round ${view.round}`
        : view.time
      : `Session ${view.session} · ${view.time}`);
  return h(
    "header.top-bar.night",
    null,
    h("p.case", null, typed(view?.campaign ?? "Wits’ End"), when && h("small", null, when)),
    page.status &&
      h(`p.status${page.inTouch ? ".on" : ""}`, { id: "status", role: "status" }, page.status),
    view && sent.own && pauseButton(sent.own, view.paused, page),
  );
}

/** @type {(sent: Sent | undefined, page: Page) => Drawn} */
export function layOut(sent, page) {
  const view = sent?.view;
  const { status, trouble, footer } = page;
  if (!view) {
    const words = [h("h1", null, status), h("p.lede", { id: "trouble" }, trouble), footer];
    return h(
      "div.page",
      { "data-theme": sent?.theme },
      topBar(sent, page),
      h("div.no-view", null, words),
    );
  }
  const { you } = view;
  if (you && page.printed) return printedSheet(view, you, page);
  return h(
    `div.page.${you ? "own" : tableLayout(view)}`,
    { "data-theme": sent.theme, "data-mood": you?.mood_step },
    topBar(sent, page),
    h(
      "div.notices",
      { id: "seat-notices" },
      view.paused &&
        h(
          "p.paused",
          { id: "paused" },
          h("b", null, "Paused. "),
          "Someone has asked for the scene to stop.",
        ),
      trouble && h("p.warning", { id: "trouble" }, trouble),
    ),
    you ? ownPage(view, you, sent, page) : [tablePage(view, sent), footer],
    h("div.outgoing", { id: "outgoing" }, waitingMessages(page), lastRefusal(page)),
  );
}
