// The live table's only code in the GM's page. It feeds any second window, and fetches the host's
// code once a table is open.
import { first } from "../dom.js";
import { notice, speak, toast } from "../notices.js";
import { catchUp, refresh, whenIdle } from "../requests.js";
import { keepForPage, keptForPage } from "../store.js";
import { load } from "./load.js";
import { windowChannel } from "./window_channel.js";

const RETRY_MS = 10_000;
const NO_CODE =
  "The live table could not be downloaded. Check the signal, and take any update of the app.";

/** @type {Map<string, string>} */
const windows = new Map(); // by campaign, a digest of what its second windows were last sent
const channel = windowChannel();
let hosting = ""; // the campaign whose table is open
/** @type {import("./host.js").Host | undefined} */
let host;
let retry = 0;

/** Shows why the phones are out of touch, or with no text, that they are not. */
const warn = (text = "") => notice("relay", Boolean(text), text);

/** Names this browser to other hosts, so that a reload is not taken for a second device. */
function device() {
  const id = keptForPage("device") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  keepForPage("device", id);
  return id;
}

/** @returns {Promise<typeof import("./host.js") | void>} */
const hostCode = () => load(new URL(`${BUNDLE.live}/host.js`, location.href)).catch(() => {});

async function startHosting() {
  clearTimeout(retry);
  const code = await hostCode();
  if (!hosting) return;
  if (!code) {
    warn(NO_CODE);
    retry = setTimeout(startHosting, RETRY_MS);
  } else if (host?.campaign !== hosting || host.ended) {
    host?.leave();
    warn("");
    host = new code.Host(hosting, device(), { whenIdle, refresh, catchUp, warn, toast, speak });
  }
}

function stopTrying() {
  clearTimeout(retry);
  hosting = "";
  warn("");
}

/** Runs the test that a screen asks for, and writes its verdict there. */
async function testRelay() {
  const verdict = first("[data-test-relay]");
  if (!verdict) return;
  const relay = JSON.parse(String(verdict.dataset.testRelay));
  delete verdict.dataset.testRelay;
  verdict.scrollIntoView({ block: "center" });
  const { works, text } = (await (await hostCode())?.testRelay(relay)) ?? { text: NO_CODE };
  Object.assign(verdict, { className: works ? "presence on" : "warning", textContent: text });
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

/** @param {CustomEvent<AppResponse>} event */
function answered({ detail: { table, news, writes } }) {
  const fromTheGM = table !== undefined; // and not the answer to a request made here
  if (fromTheGM || news || Object.keys(writes).length) feedWindows();
  if (fromTheGM) host?.sync();
  if (table === "" && !host) stopTrying();
  if (table && (table !== hosting || host?.ended)) {
    hosting = table;
    startHosting();
  }
}

export function watchTables() {
  addEventListener("answered", answered);
  addEventListener("drawn", testRelay);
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
