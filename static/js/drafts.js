// Drafts: what the GM has changed on a screen's forms and not yet sent. One is kept for each screen,
// in this browser only, and is filled in again whenever that screen is opened.
import { all } from "./dom.js";
import { PREFIX } from "./rescue.js";
import { contents, keepForPage, keptForPage } from "./store.js";

const MOST_DRAFTS = 30;
const LARGEST_STORED = 300_000; // characters. Larger drafts last only until a reload.
// Searches, dice, choices that act at once, and forms that opt out or store themselves.
const NO_DRAFT =
  "form[method=get], [data-queued], [data-submit-on-change], [data-no-draft], [data-live=stored]";

/** @type {Record<string, Fields> | undefined} */
let unstored; // all the drafts, while storage cannot take them

/** @returns {Record<string, Fields>} */
const read = () => unstored ?? keptForPage("drafts") ?? {};

/** @param {[key: string, fields: Fields][]} entries */
function write(entries) {
  const drafts = Object.fromEntries(entries.slice(-MOST_DRAFTS));
  const fits = JSON.stringify(drafts).length < LARGEST_STORED;
  unstored =
    keepForPage("drafts", fits && entries.length ? drafts : null) && fits ? undefined : drafts;
}

/** @param {string} url */
const pathOf = (url) => url.split("?")[0];

/**
 * Whether any draft is kept for this address's path.
 * @param {string} url
 */
export function mayHaveDraft(url) {
  return Object.keys(read()).some((key) => pathOf(key) === pathOf(url));
}

/** @param {string} key `Visit.draft_key` in web/visit.py */
export const draftAt = (key) => read()[key] ?? [];

/**
 * Those of these fields that belong in a draft of this screen.
 * @param {Fields} fields
 * @param {ParentNode} screen
 */
export function draftable(fields, screen) {
  /** @type {HTMLInputElement[]} */
  const controls = all("[name]", screen);
  const kept = controls.filter((one) => !one.closest(NO_DRAFT) && !one.form?.matches(NO_DRAFT));
  const names = new Set(kept.map(({ name }) => name));
  return fields.filter(([name]) => names.has(name));
}

/**
 * Stores a draft, or with no fields, removes it.
 * @param {string} key
 * @param {Fields} fields
 */
export function keepDraft(key, fields) {
  const { [key]: old = [], ...others } = read();
  if (String(old) === String(fields)) return;
  write(Object.entries(fields.length ? { ...others, [key]: fields } : others));
}

/** Removes the drafts of campaigns that have been erased. */
export function dropErased() {
  const drafts = Object.entries(read());
  const stored = drafts.length ? contents() : new Map();
  const left = drafts.filter(([key]) => {
    const campaign = /^\/c\/(\w+)/.exec(key)?.[1];
    return !campaign || stored.has(`${PREFIX}c:${campaign}`);
  });
  if (left.length < drafts.length) write(left);
}
