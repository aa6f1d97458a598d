// Keeps one whole version of the site for offline use. The build supplies PRECACHE, its files.
import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

// All of an owner's Pages sites share their caches. Workbox adds this site's path to the name.
setCacheNameDetails({ prefix: "witsend" });
precacheAndRoute(PRECACHE, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

// An update waits for the user's word.
self.addEventListener("message", ({ data }) => {
  if (data === "activate") self.skipWaiting();
});
