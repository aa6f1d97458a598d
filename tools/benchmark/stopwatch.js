// Timing from inside the page, so that the driver's own delays are not counted.

/** Resolves to the time at which the condition has come true and the frame is painted. */
window.painted = (condition) =>
  new Promise((resolve, reject) => {
    setTimeout(reject, 30_000, new Error(`Never true: ${condition}`));
    const look = () => {
      if (!condition()) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    look();
  });

const showing = (selector, count = 1) =>
  window.painted(() => document.querySelectorAll(selector).length >= count);

// The baseline and the welcome show no party.
window.visible = showing("#screen .person").catch(() => {});
window.ready = showing("html[data-ready]").catch(() => {});

/** Taps something, and gives the milliseconds until each [selector, count] is on the screen. */
window.timeTap = async ([tapped, ...awaited]) => {
  const start = performance.now();
  document.querySelector(tapped).click();
  const ends = await Promise.all(awaited.map((wanted) => showing(...wanted)));
  return ends.map((end) => end - start);
};
