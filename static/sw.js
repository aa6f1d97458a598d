// Keeps one whole version of the site for offline use. The build supplies PRECACHE, its files.
import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { addPlugins, precacheAndRoute } from "workbox-precaching";

// All of an owner's Pages sites share their caches. Workbox adds this site's path to the name.
setCacheNameDetails({ prefix: "witsend" });
// If another site has wiped them, and this version is no longer on the server, load the new one.
addPlugins([
  {
    handlerDidError: async ({ event, request }) =>
      event.type === "fetch" ? fetch(request.url, { cache: "reload" }) : undefined,
  },
]);
precacheAndRoute(PRECACHE, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

// An update takes over only when the user agrees.
self.addEventListener("message", ({ data }) => {
  if (data === "activate") self.skipWaiting();
});
