// Puts Python's HTML on the page, and keeps the last screen to show at once on the next visit.
import { Idiomorph } from "idiomorph";
import { all, first, one } from "./dom.js";
import { keepForPage, keptForPage } from "./store.js";

const app = one("#app");
const welcome = app.innerHTML;
const LARGEST_KEPT = 100_000;
const changed = new Set(); // the names of the controls that the user has changed
let shown = "/";
let keptHtml = ""; // until the first screen is drawn over it
let keeping = 0;

/** The address of the screen that is showing. */
export const showing = () => shown;
export const address = () => location.hash.slice(1) || "/";
export const revision = () => one(":scope > *", app).dataset.revision ?? "";
export const isLocked = () => "locked" in one(":scope > *", app).dataset;

/**
 * A form's text. Half of a surrogate pair can be pasted, but can be neither stored nor shown.
 * @param {FormData} data
 * @returns {Fields}
 */
export function fieldsOf(data) {
  return [...data].flatMap(([name, value]) =>
    typeof value === "string" ? [[name, value.toWellFormed()]] : [],
  );
}

/** @param {string} selector */
function fieldsOfForms(selector) {
  /** @type {HTMLFormElement[]} */
  const forms = all(selector, app);
  return forms.flatMap((form) => fieldsOf(new FormData(form)));
}

/** What is filled in on every form, for drawing the screen again as it stands. */
export function allFields() {
  return fieldsOfForms("form");
}

/**
 * Forgets changes that have been sent and applied.
 * @param {Fields} fields
 */
export function forgetChanges(fields) {
  for (const [name] of fields) changed.delete(name);
}

/**
 * Notes that the user has changed a control, so that drawing the screen again keeps it.
 * @param {HTMLInputElement} control
 */
export function noteChange(control) {
  changed.add(control.name);
}

/**
 * What the user has changed on the screen, but for the fields in `sent`.
 * @param {{ has: (name: string) => boolean }} sent
 */
export function changedFields(sent = new FormData()) {
  return allFields().filter(([name]) => changed.has(name) && !sent.has(name));
}

/** What the user has changed, and all of any form that is drawn again as they work. */
export function typedFields() {
  const whole = fieldsOfForms("form[data-live], form[data-queued]");
  return [...whole, ...changedFields(new Map(whole))];
}

/** Shows the last visit's screen, if it is the one asked for, before Python has started. */
export function showKept() {
  const kept = keptForPage("screen");
  if (typeof kept?.url === "string" && !location.hash) arrive(kept);
  keptHtml = (kept?.url === address() && kept.html) || "";
  if (keptHtml) app.innerHTML = keptHtml;
  else if (address() !== "/") app.innerHTML = '<main><h1 class="unseen">Opening</h1></main>';
  shown = address();
}

/** @param {{ url: string, title?: string }} screen */
function arrive({ url, title }) {
  shown = url;
  if (address() !== url) history.replaceState(null, "", `#${url}`);
  document.title = title ? `${title} · Wits’ End` : "Wits’ End";
}

/**
 * Draws a screen. With `inPlace`, the user is still working on it and nothing may move.
 * @param {AppResponse} response
 * @param {{ inPlace: boolean, keep: boolean }} how
 */
export function draw(response, { inPlace, keep }) {
  const moved = response.url !== shown;
  if (moved) changed.clear();
  if (moved) app.innerHTML = response.html || welcome;
  else if (!keptHtml || response.html !== keptHtml) morph(app, response.html || welcome, inPlace);
  keptHtml = "";
  arrive(response);
  if (response.refused) pointOutRefusal();
  else if (moved || (!inPlace && app.querySelector("[data-focus]"))) {
    if (moved) scrollTo(0, 0);
    (first("[data-focus]", app) ?? first("h1", app))?.focus({ preventScroll: true });
  }
  if (keep && !response.refused) keepScreen(response);
  dispatchEvent(new CustomEvent("drawn", { detail: { inPlace } }));
}

/** For when the characters have changed under a form that must stay as it is. */
export function dropOdds() {
  for (const odds of app.querySelectorAll("[data-odds], [data-full-odds]")) odds.remove();
}

/**
 * Fills in parts of the screen, by id.
 * @param {Record<string, string>} fragments
 */
export function drawFragments(fragments) {
  for (const [id, html] of Object.entries(fragments)) {
    const element = document.getElementById(id);
    if (element) morph(element, html, true);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} html
 * @param {boolean} typing
 */
function morph(element, html, typing) {
  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: typing && document.activeElement?.matches("input, textarea"),
    callbacks: {
      // What the user has folded or unfolded stays that way.
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}

function pointOutRefusal() {
  const reason = app.querySelector(".error");
  for (let fold = reason?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
  }
  const alert = document.getElementById("refusal");
  if (reason) alert?.classList.add("unseen"); // said once is enough
  (first("[aria-invalid]", app) ?? alert)?.focus({ preventScroll: true });
  (reason ?? alert)?.scrollIntoView({ block: "center" });
}

/** @param {AppResponse} response */
function keepScreen({ url, title, html }) {
  const whole = html && html.length < LARGEST_KEPT && !app.querySelector("[data-unkept]");
  const keep = () => keepForPage("screen", whole ? { url, title, html } : { url });
  clearTimeout(keeping);
  // A reload must never show the GM's screen to a player. Otherwise, paint first.
  if (isLocked()) keep();
  else keeping = setTimeout(keep, 50);
}
