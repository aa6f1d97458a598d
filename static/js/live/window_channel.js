// How the GM's page and a second window talk, with no network.

/** Other sites share this origin, so the channel is named for this one's folder. */
export const windowChannel = () =>
  new BroadcastChannel(`witsend-window:${new URL(".", location.href).pathname}`);
