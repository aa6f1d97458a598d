// A phone's seat: read from its link, and kept with its last view. No campaign is ever read.

// Other sites share this origin, and the GM's app reads only keys that start with "witsend:".
const PREFIX = `witsend-seat:${new URL(".", location.href).pathname}:`;
const LAST = `${PREFIX}last`;

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // Without storage the link still works, and the relay has the last view.
  }
}

/** The seat in the address, or else the last one used here. Null if the link is not whole. */
export function findSeat() {
  const link = location.hash.slice(1) || read(LAST) || "";
  const { key, topic, ...relay } = Object.fromEntries(new URLSearchParams(link));
  const whole = key?.match(/^[0-9a-f]{64}/)?.[0]; // a chat may add a full stop or a bracket
  if (!whole || !/^[0-9a-f]{24}$/.test(topic)) return null;
  write(LAST, link);
  return { key: whole, topic, relay };
}

/** What was kept for a seat, if it was kept under this very key. */
export function keptFor({ key, topic }) {
  const kept = read(PREFIX + topic);
  return kept?.key === key ? kept : {};
}

export function keep({ key, topic }, kept) {
  write(PREFIX + topic, { ...kept, key });
}

export function forget({ topic }) {
  write(PREFIX + topic, null);
  write(LAST, null);
}
