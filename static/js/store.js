// localStorage. Python says what to write; what cannot be written is held here until it can.

import { PREFIX, SETTINGS, storedItems, unsavedSettings } from "./rescue.js";

const PAGE_PREFIX = "witsend-page:";
const CAMPAIGNS = `${PREFIX}c:`;
const CLAIM_MS = 3000;

let seen = storedItems(); // storage as this tab last left it
/** @typedef {Map<string, string | null>} Changes */
/** @type {Map<string, Changes>} */
const unsaved = new Map(); // by group, each a Map of writes in order; null removes a key
const locked = new Set(); // the names of the Web Locks that this tab holds
/** @type {"full" | "blocked" | undefined} */
let trouble;

// The settings hold the player screen's lock, which must outlast a reload even if storage is full.
if (unsavedSettings()) unsaved.set(SETTINGS, new Map([[SETTINGS, unsavedSettings()]]));

function keepUnsavedSettings() {
  const settings = unsaved.get(SETTINGS)?.get(SETTINGS);
  try {
    if (settings) sessionStorage.setItem(SETTINGS, settings);
    else sessionStorage.removeItem(SETTINGS);
  } catch {
    // With all storage blocked, a reload finds no campaign to show.
  }
}

/**
 * @param {Map<string, string>} items
 * @param {Changes} writes
 */
function apply(items, writes) {
  for (const [key, value] of writes) {
    if (value === null) items.delete(key);
    else items.set(key, value);
  }
}

/** Everything as Python should see it, unsaved changes included. */
export function contents() {
  const items = new Map(seen);
  for (const writes of unsaved.values()) apply(items, writes);
  return items;
}

/** Why something is unsaved ("full" or "blocked"), if anything is. */
export function unsavedBecause() {
  return unsaved.size ? trouble : undefined;
}

/** Whether another tab has written since this one last looked. */
export function isStale() {
  const now = storedItems();
  return now.size !== seen.size || [...now].some(([key, value]) => seen.get(key) !== value);
}

/** Takes storage as it now is. Unsaved changes are dropped. */
export function catchUp() {
  seen = storedItems();
  unsaved.clear();
  keepUnsavedSettings();
}

/**
 * Whether storing these groups would overwrite another tab's work. A group is named by its head.
 * @param {Iterable<string>} groups
 */
export function wouldOverwrite(groups = unsaved.keys()) {
  try {
    return [...groups].some((head) => localStorage.getItem(head) !== (seen.get(head) ?? null));
  } catch {
    return false;
  }
}

/**
 * Waits until this tab alone may replace these campaigns' heads, or can see that another tab has.
 *
 * Another tab's write shows here a moment late, so a lock around the write would not do. The lock
 * is on the revision that is being replaced, and is held until every tab must have seen it go.
 * @param {Iterable<string>} groups
 */
export async function claim(groups = unsaved.keys()) {
  const heads = [...groups].filter((key) => key.startsWith(CAMPAIGNS) && seen.has(key));
  for (const head of navigator.locks ? heads : []) {
    const name = `${head} ${seen.get(head)?.split(",", 2)}`; // its format and its revision
    const giveUp = performance.now() + CLAIM_MS; // a frozen tab never lets go
    while (!(await lock(name)) && !wouldOverwrite([head]) && performance.now() < giveUp) {
      await pause(10);
    }
  }
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Resolves to false if another tab holds the lock.
 * @param {string} name
 */
function lock(name) {
  if (locked.has(name)) return true;
  return new Promise((resolve) => {
    const hold = async (/** @type {Lock | null} */ granted) => {
      resolve(Boolean(granted));
      if (!granted) return;
      locked.add(name);
      await pause(CLAIM_MS);
      locked.delete(name);
    };
    // Locks are denied where storage is blocked.
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(() => resolve(true));
  });
}

/**
 * Adds Python's writes to those that wait, and stores all that it safely can.
 * @param {Writes} groups
 */
export function save(groups = {}) {
  for (const [group, writes] of Object.entries(groups)) {
    const waiting = unsaved.get(group) ?? new Map();
    for (const [key, value] of writes) {
      waiting.delete(key); // so that a head stays after the pieces it lists
      if (value !== null || seen.has(key)) waiting.set(key, value);
    }
    unsaved.set(group, waiting);
  }
  // Newest first: erasing one campaign may make room for another.
  for (const [group, writes] of [...unsaved].reverse()) {
    if (wouldOverwrite([group])) continue;
    const makingRoom = (/** @type {string} */ name) => keepForPage(name, null) && store(writes);
    if (store(writes) || ["screen", "drafts"].some(makingRoom)) unsaved.delete(group);
  }
  if (SETTINGS in groups || unsavedSettings()) keepUnsavedSettings();
}

/** @param {Changes} writes */
function store(writes) {
  /** @type {Map<string, string>} */
  const added = new Map();
  try {
    for (const [key, value] of writes) {
      if (value === null) continue;
      localStorage.setItem(key, value);
      if (!seen.has(key)) added.set(key, value);
      else seen.set(key, value);
    }
  } catch (error) {
    trouble = Object(error).name === "QuotaExceededError" ? "full" : "blocked";
    removeEach(added.keys()); // the old head still stands, and does not list these
    return false;
  }
  apply(seen, added);
  return removeEach([...writes.keys()].filter((key) => writes.get(key) === null));
}

/** @param {Iterable<string>} keys */
function removeEach(keys) {
  try {
    for (const key of keys) {
      localStorage.removeItem(key);
      seen.delete(key);
    }
    return true;
  } catch {
    trouble = "blocked";
    return false;
  }
}

/**
 * Calls back when another tab changes a campaign or a setting.
 * @param {() => void} callback
 */
export function onOtherTab(callback) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && callback());
  // A frozen tab is sent no events.
  document.addEventListener("visibilitychange", () => document.hidden || callback());
}

/**
 * Stores a value for the page itself. It gives way to campaigns, and it is safe to lose.
 * @param {string} name
 * @param {unknown} value
 */
export function keepForPage(name, value) {
  try {
    localStorage.removeItem(PAGE_PREFIX + name);
    if (value !== null) localStorage.setItem(PAGE_PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function keptForPage(name) {
  try {
    return JSON.parse(localStorage.getItem(PAGE_PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}
