// A worker that ticks. A page's own timers are slowed in a background tab, too far to stay connected.
setInterval(() => postMessage(""), 1000);
