// The second window: the whole table's view, fed by the GM's page in the same browser.
import { one } from "../dom.js";
import { mount } from "../players/mount.js";
import { keepAwake } from "./wake_lock.js";
import { windowChannel } from "./window_channel.js";

const PATIENCE_MS = 1500;
const TROUBLE = "Open Wits’ End in another window of this browser, and this one will follow it.";
const campaign = location.hash.slice(1);
const channel = windowChannel();
const page = mount(one("#seat"));
/** @type {import("../players/page.js").Sent | undefined} */
let sent;
let silence = 0;

/** @param {boolean} inTouch */
function draw(inTouch) {
  const gone = inTouch && !sent?.view;
  const [status, trouble] = inTouch ? ["Live", ""] : ["Out of touch", TROUBLE];
  const words = gone
    ? { status: "No campaign", trouble: "That campaign is no longer in this browser." }
    : { status, trouble };
  page.draw(sent, { ...words, inTouch: inTouch && !gone });
}

function ask() {
  channel.postMessage({ wants: campaign });
  clearTimeout(silence);
  silence = setTimeout(draw, PATIENCE_MS, false);
}

channel.onmessage = ({ data }) => {
  if (data.app || data.closed === campaign) ask(); // another tab may still answer, or still be fed
  if (data.campaign !== campaign) return;
  clearTimeout(silence);
  sent = JSON.parse(data.text);
  draw(true);
};
keepAwake();
addEventListener("pageshow", ask);
addEventListener("pagehide", () => channel.postMessage({ closed: campaign }));
addEventListener("hashchange", () => location.reload());
