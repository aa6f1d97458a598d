// Installs the service worker, and tells the page when it is ready or has an update.

const workers = navigator.serviceWorker; // absent over plain HTTP
// Read as the page loads: another tab may apply an update before anything is watching.
const loadedBy = workers?.controller;

const reload = () => location.reload();

// Caches the host's redirect for the address without its last slash, which lies outside the service
// worker's scope. The browser can then follow it offline.
async function rememberRedirect() {
  const bare = new URL(".", location.href).pathname.slice(0, -1);
  if (bare) await fetch(bare).catch(() => {});
}

/**
 * Calls `onReady()` once the app works offline, and `onUpdate(apply)` when a whole update is
 * waiting. No tab reloads until it calls `apply()`.
 * @param {{ onReady: () => void, onUpdate: (apply: () => void) => void }} handlers
 */
export async function watchOffline({ onReady, onUpdate }) {
  // A refusal (private browsing, a lost signal) only means that there is no offline use yet.
  const registration = await workers?.register("sw.js").catch(() => {});
  if (!registration) return;
  let running = loadedBy ?? registration.active;
  let applying = false;

  const apply = () => {
    applying = true;
    if (registration.waiting) registration.waiting.postMessage("activate");
    else reload();
  };

  const noticeWaiting = () => {
    if (registration.waiting && registration.active) onUpdate(apply);
  };

  function noticeTakeover() {
    running ??= workers.controller; // the first installation is no update
    if (!workers.controller || workers.controller === running) return;
    if (applying) reload();
    else onUpdate(reload);
  }

  const followInstallation = () => {
    const { installing } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "installed") noticeWaiting();
    });
  };

  workers.ready.then(rememberRedirect).then(() => onReady());
  workers.addEventListener("controllerchange", noticeTakeover);
  registration.addEventListener("updatefound", followInstallation);
  document.addEventListener("visibilitychange", () => {
    // With no signal this fails, and it is tried again next time.
    if (document.visibilityState === "visible") registration.update().catch(() => {});
  });
  followInstallation();
  noticeWaiting();
  noticeTakeover();
}
