// The rescue file: everything stored, as it is, for when Python cannot start.
import { deliver } from "./files.js";
import { toast } from "./notices.js";

export const PREFIX = "witsend:"; // other sites share this origin, so no other key is ever touched
export const SETTINGS = `${PREFIX}settings`;

/** The settings that this tab could not put in localStorage, if there are any. */
export function unsavedSettings() {
  try {
    return sessionStorage.getItem(SETTINGS);
  } catch {
    return null;
  }
}

/**
 * The app's keys in localStorage.
 * @returns {Map<string, string>}
 */
export function storedItems() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return new Map(keys.map((key) => [key, localStorage.getItem(key) ?? ""]));
  } catch {
    return new Map(); // blocked: the first write will say so
  }
}

/** @param {Map<string, string>} items */
function isLocked(items) {
  const settings = unsavedSettings() ?? items.get(SETTINGS) ?? "";
  return /"player":\s*\{/.test(settings) || Boolean(document.querySelector("[data-locked]"));
}

/**
 * Offers the file, unless a player is holding the phone. The importer reads it as a backup.
 * @param {Map<string, string>} items
 */
export function rescue(items) {
  if (isLocked(items)) return toast("That is for the GM. Leave the player screen first.");
  const keys = Object.fromEntries(items);
  const text = JSON.stringify({ app: "wits-end", kind: "rescue", format: 1, keys });
  return deliver({ name: "wits-end-rescue.json", type: "application/json", text, how: "download" });
}
