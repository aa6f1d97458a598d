const MOST_A_SECOND = 10;

/** Returns a function that counts one message, and says whether it is within ten a second. */
export function rateLimit() {
  /** @type {number[]} */
  let times = [];
  return () => {
    const now = performance.now();
    times = times.filter((time) => now - time < 1000);
    return times.length < MOST_A_SECOND && Boolean(times.push(now));
  };
}
