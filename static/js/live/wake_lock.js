/**
 * Keeps the screen on, where the browser allows it. Returns a function that lets it sleep again.
 * A browser drops the lock when the page is hidden, and Safari grants one only after a tap.
 */
export function keepAwake() {
  const stop = new AbortController();
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;

  function request() {
    if (lock || document.hidden) return;
    const forget = () => {
      lock = undefined;
    };
    lock = navigator.wakeLock?.request().then((held) => {
      held.addEventListener("release", forget);
      return held;
    }, forget);
  }

  request();
  for (const event of ["visibilitychange", "click"]) {
    addEventListener(event, request, { signal: stop.signal });
  }
  return () => {
    stop.abort();
    lock?.then((held) => held?.release());
  };
}
