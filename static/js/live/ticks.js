// The worker that `ticker.js` starts.
setInterval(() => postMessage(""), 1000);
