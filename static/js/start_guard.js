// Notices a start that killed the tab, so that the next one waits to be asked.

const KEY = "witsend-page:starting"; // in sessionStorage, which outlives a crash of this tab

/** @param {boolean} starting */
function mark(starting) {
  try {
    const was = sessionStorage.getItem(KEY) !== null;
    if (starting) sessionStorage.setItem(KEY, "");
    else sessionStorage.removeItem(KEY);
    return was;
  } catch {
    return false;
  }
}

let crashed = mark(false);
addEventListener("pagehide", () => mark(false));

/**
 * Runs `start`, or rejects, once, if this tab's last start never ended.
 * @param {() => Promise<unknown>} start
 */
export async function guardStart(start) {
  if (crashed) {
    crashed = false;
    throw new Error("The browser closed the page as it started. Close other tabs, then try again.");
  }
  mark(true);
  try {
    return await start();
  } finally {
    mark(false);
  }
}
