// Says in words whether a phone is in touch, and how old its view is if not.

const MINUTE = 60_000;
const relative = new Intl.RelativeTimeFormat("en");

/** @param {number} time */
function ago(time) {
  const minutes = Math.floor((Date.now() - time) / MINUTE);
  if (minutes < 1) return "less than a minute ago";
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 48 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return relative.format(-Math.floor(minutes / (24 * 60)), "day");
}

const WORDS = {
  live: ["Live", ""],
  connecting: ["Connecting", ""],
  lost: ["Out of touch", "This device cannot reach the relay, and keeps trying."],
  refused: ["Out of touch", "The relay refuses this link’s password. Ask your GM for a new link."],
  blocked: ["Out of touch", "The relay will not pass on this table’s messages. Tell your GM."],
  updating: ["Catching up", "The GM’s app has a newer view, which has not arrived yet."],
  behind: [
    "GM’s copy is older",
    "The GM has opened an older copy of the campaign, and is being told.",
  ],
  unknown: [
    "Seat not known",
    "The GM’s copy of the campaign does not have this link. Ask your GM.",
  ],
  away: ["GM away", "The GM’s app is asleep or offline, or the table is closed."],
  neverSeen: [
    "GM away",
    "The table is closed or offline, or the GM’s app does not have this link.",
  ],
  closed: ["Table closed", "This page will wake up when the GM opens the table again."],
  revoked: ["Seat revoked", "This link no longer works. Ask your GM for a new one."],
  older: ["Reload needed", "The GM’s app is newer than this page. Reload it."],
  newer: ["Update needed", "This page is newer than the GM’s app. Ask your GM to update it."],
  unreadable: ["Versions differ", "Reload this page, and ask your GM to update their app."],
  tooLarge: ["Too large", "This view is too large to send. Ask your GM."],
  noCharacter: ["No character", "This seat’s character is not in the campaign just now."],
  noAnswer: ["No answer", "The GM’s app is asleep or offline, or this code is no longer in use."],
  codeEnded: ["Joining has ended", "Ask your GM to show the code again."],
  noSeat: ["No seat", "Scan your GM’s code, or open their link. It must be copied whole."],
};

/** @typedef {keyof typeof WORDS} State */

/**
 * @param {State} state
 * @param {number} [asOf] when the view on show was last known to be right, if there is one
 */
export function standing(state, asOf) {
  const [status, trouble] = WORDS[state === "away" && !asOf ? "neverSeen" : state];
  const age = asOf ? `You are seeing things as they were ${ago(asOf)}.` : "";
  const inTouch = state === "live";
  if (state === "connecting" && asOf) return { status: `From ${ago(asOf)}`, trouble, inTouch };
  return { status, trouble: inTouch ? "" : `${trouble} ${age}`.trim(), inTouch };
}
