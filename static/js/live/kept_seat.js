// A phone's seat: read from its link, and kept with its last view. No campaign is ever read.

/** @import { Memory } from "../players/page.js" */
/** @import { Relay } from "./connection.js" */
/** @import { Answer } from "./protocol.js" */
/** @import { Channel } from "./sealing.js" */
/** @typedef {Channel & {relay: Partial<Relay>}} SeatLink */
/**
 * @typedef {object} Kept
 * @property {Answer[]} outbox what has had no reply
 * @property {any} [sent] the last view
 * @property {string} [run] the host that sent it
 * @property {number} [number] its number, which is also when it was made
 * @property {string} [mark] its point in the campaign's history, which only a host can read
 * @property {number} [asOf] when it was last known to be right
 * @property {Channel} [host] the channel that the host shares with every phone
 * @property {string[]} [revoked] proofs of revocations, to pass on to an older copy
 */

// Other sites share this origin, and the GM's app reads only keys that start with "witsend:".
const PREFIX = `witsend-seat:${new URL(".", location.href).pathname}:`;
const LAST = `${PREFIX}last`;
const MEMORY = `${PREFIX}memory`;

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function write(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // Without storage the link still works, and the relay has the last view.
  }
}

/**
 * The seat in the address, or else the last one used here. Null if the link is incomplete.
 * @returns {SeatLink | null}
 */
export function findSeat(fragment = location.hash.slice(1)) {
  const link = fragment || read(LAST) || "";
  const { key, topic, ...relay } = Object.fromEntries(new URLSearchParams(link));
  const whole = key?.match(/^[0-9a-f]{64}/)?.[0]; // a chat may add a full stop or a bracket
  if (!whole || !/^[0-9a-f]{24}$/.test(topic)) return null;
  write(LAST, link);
  return { key: whole, topic, relay };
}

/**
 * What was kept for a seat, if it was kept under this very key.
 * @param {Channel} seat
 * @returns {Partial<Kept>}
 */
export function keptFor({ key, topic }) {
  const kept = read(PREFIX + topic);
  return kept?.key === key ? kept : {};
}

/**
 * @param {Channel} seat
 * @param {Kept} kept
 */
export function keep({ key, topic }, kept) {
  write(PREFIX + topic, { ...kept, key });
}

/** @param {Channel} seat */
export function forget({ topic }) {
  write(PREFIX + topic, null);
  write(LAST, null);
}

/**
 * The player's notes and the like. They are kept apart, so that they outlast a revoked link.
 * @returns {Memory}
 */
export const keptMemory = () => read(MEMORY) ?? {};

/** @param {Memory} memory */
export const keepMemory = (memory) => write(MEMORY, memory);

/**
 * Erases one character's notes, and which whispers were read.
 * @param {string} [who]
 */
export function forgetMemory(who) {
  const others = Object.entries(keptMemory().notes ?? {}).filter(([id]) => id !== who);
  write(MEMORY, others.length && { notes: Object.fromEntries(others) });
}
