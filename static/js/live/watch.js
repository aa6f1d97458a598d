// The live table's only code in the GM's page. It feeds any second window, and fetches the host's
// code once a table is open.
import { notice, speak, toast } from "../notices.js";
import { catchUp, refresh, whenIdle } from "../requests.js";
import { load } from "./load.js";
import { windowChannel } from "./window_channel.js";

const RETRY_MS = 10_000;
const NO_CODE =
  "The live table could not be downloaded. Check the signal, and take any update of the app.";

const windows = new Map(); // by campaign, a digest of what its second windows were last sent
const channel = windowChannel();
let hosting; // the campaign whose table is open
let host;
let retry;

/** Shows why the phones are out of touch, or with no text, that they are not. */
const warn = (text) => notice("relay", Boolean(text), text);

async function startHosting() {
  clearTimeout(retry);
  const code = await load(new URL(`${BUNDLE.live}/host.js`, location.href)).catch(() => {});
  if (!hosting) return;
  if (!code) {
    warn(NO_CODE);
    retry = setTimeout(startHosting, RETRY_MS);
  } else if (host?.campaign !== hosting || host.ended) {
    host?.leave();
    warn("");
    host = new code.Host(hosting, { whenIdle, refresh, catchUp, warn, toast, speak });
  }
}

function stopTrying() {
  clearTimeout(retry);
  hosting = undefined;
  warn("");
}

function feedWindows() {
  for (const campaign of windows.keys()) {
    whenIdle(async (ask) => {
      const live = { campaign, have: windows.get(campaign) };
      const { shown } = await ask({ method: "LIVE", url: "window", live });
      if (!shown || !windows.has(campaign)) return;
      windows.set(campaign, shown.digest);
      channel.postMessage({ campaign, ...shown });
    });
  }
}

function answered({ detail: { table, writes } }) {
  const fromTheGM = table !== undefined; // and not the answer to a request made here
  if (fromTheGM || Object.keys(writes).length) feedWindows();
  if (fromTheGM) host?.sync();
  if (table === "" && !host) stopTrying();
  if (table && (table !== hosting || host?.ended)) {
    hosting = table;
    startHosting();
  }
}

export function watchTables() {
  addEventListener("answered", answered);
  channel.onmessage = ({ data: { wants, closed } }) => {
    windows.delete(closed);
    if (!wants) return;
    windows.set(wants, "");
    catchUp();
    feedWindows();
  };
  addEventListener("pageshow", () => channel.postMessage({ app: "opened" }));
  addEventListener("pagehide", () => channel.postMessage({ app: "closed" }));
}
