// Puts Python's HTML on the page, and keeps the last screen to show at once on the next visit.
import { Idiomorph } from "idiomorph";
import { all, first, one } from "./dom.js";
import { draftAt, draftable, keepDraft, mayHaveDraft } from "./drafts.js";
import { keepForPage, keptForPage } from "./store.js";

const app = one("#app");
const welcome = app.innerHTML;
const LARGEST_KEPT = 100_000;
const changed = new Set(); // the names of the controls that the user has changed
let shown = "/";
let draftKey = "";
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

/**
 * @param {string} selector
 * @param {ParentNode} [screen]
 */
function fieldsOfForms(selector, screen = app) {
  /** @type {HTMLFormElement[]} */
  const forms = all(selector, screen);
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
  noteChanges([]);
}

/**
 * Notes that the user has changed these fields, which puts them in the screen's draft.
 * @param {string[]} names
 */
export function noteChanges(names) {
  for (const name of names) changed.add(name);
  if (draftKey && !isLocked()) keepDraft(draftKey, draftable(changedFields(), app));
}

/**
 * Notes the fields that followed the user's input, as a horror's numbers follow its chip.
 * @param {Fields} before
 */
export function noteChangesSince(before) {
  noteChanges(differing(draftable(allFields(), app), before));
}

/**
 * The names in `fields` whose values are not those in `others`.
 * @param {Fields} fields
 * @param {Fields} others
 */
function differing(fields, others) {
  const [these, those] = [fields, others].map((one) => new URLSearchParams(one));
  const names = [...new Set(these.keys())];
  return names.filter((name) => String(these.getAll(name)) !== String(those.getAll(name)));
}

/**
 * A newly opened screen's fields with its draft filled in, and the names that the draft changes.
 * The other fields follow the campaign as it is now.
 * @param {AppResponse} response
 */
export function withDraft({ html, draft_key }) {
  const draft = draftAt(draft_key);
  if (!draft.length) return { fields: [], names: [] };
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = fieldsOfForms("form", template.content);
  const names = differing(draft, fresh);
  const fields = [
    ...fresh.filter(([name]) => !names.includes(name)),
    ...draft.filter(([name]) => names.includes(name)),
  ];
  return { fields, names };
}

/**
 * Starts the draft of the screen that is showing again, with only these fields in it.
 * @param {string[]} names
 */
export function startDraft(names) {
  changed.clear();
  noteChanges(names);
}

/**
 * What the user has changed on the screen, except for the fields in `sent`.
 * @param {{ has: (name: string) => boolean }} sent
 */
function changedFields(sent = new FormData()) {
  return allFields().filter(([name]) => changed.has(name) && !sent.has(name));
}

/**
 * What the user has changed, and all of the forms that are drawn again as they work.
 * @param {string} wholeForms
 */
export function typedFields(wholeForms = "form[data-live], form[data-queued]") {
  const whole = fieldsOfForms(wholeForms);
  return [...whole, ...changedFields(new Map(whole))];
}

/**
 * What the screen's other forms must keep when one of them is sent.
 * @param {FormData} sent
 */
export function otherFields(sent) {
  return typedFields("form[data-live]:not([data-queued])").filter(([name]) => !sent.has(name));
}

/** Shows the last visit's screen, if it is the one asked for, before Python has started. */
export function showKept() {
  const kept = keptForPage("screen");
  if (typeof kept?.url === "string" && !location.hash) arrive(kept);
  keptHtml = (kept?.url === address() && !mayHaveDraft(kept.url) && kept.html) || "";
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
  if (moved || (draftKey && draftKey !== response.draft_key)) changed.clear();
  draftKey = response.draft_key;
  if (moved) app.innerHTML = response.html || welcome;
  else if (!keptHtml || response.html !== keptHtml) morph(app, response.html || welcome, inPlace);
  keptHtml = "";
  if (!first("[data-party-beside]", app)) one("#side").replaceChildren();
  arrive(response);
  if (response.refused) pointOutRefusal();
  else if (moved || (!inPlace && app.querySelector("[data-focus]"))) {
    if (moved) scrollTo(0, 0);
    (first("[data-focus]", app) ?? first("h1", app))?.focus({ preventScroll: true });
  }
  if (keep && !response.refused) keepScreen(response);
  dispatchEvent(new CustomEvent("drawn", { detail: { inPlace } }));
}

/** Removes the odds, when the characters have changed under a form that must stay as it is. */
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
  if (reason) alert?.classList.add("unseen"); // the reason is already beside its field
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
