// Calls its listeners at least once a second. They read the time, and do not count the calls.

/** @type {Set<() => void>} */
const listeners = new Set();

function tick() {
  for (const listener of [...listeners]) listener();
}

// A background tab's own timers are slowed too far to stay connected. A worker's are not.
new Worker(new URL("ticks.js", import.meta.url)).onmessage = tick;
setInterval(tick, 1000);

/**
 * Returns a function that stops the calls.
 * @param {() => void} listener
 */
export function everySecond(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
