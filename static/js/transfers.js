// Runs the transfer that a screen asks for, shows its progress there, and stops it on leaving.
import { first } from "./dom.js";
import { load } from "./live/load.js";
import { post, postQuietly } from "./requests.js";
import { showing } from "./screen.js";

/** @import { Offer, Report } from "./live/transfer.js" */

const NO_CODE = "This needs a signal, and any update of the app. A backup file needs neither.";

/** @type {{code: string, stop: AbortController, report?: Report} | undefined} */
let current;

function showReport() {
  const [panel, text, bar] = ["[data-transfer]", "#transfer-status", "#transfer-progress"].map(
    (selector) => first(selector),
  );
  if (!(panel && text && bar && current?.report)) return;
  const { stage, said, fraction } = current.report;
  panel.dataset.stage = stage;
  if (text.textContent !== said) text.textContent = said;
  bar.setAttribute("value", String(fraction ?? 0));
}

/** @param {Offer & {from?: string}} offer `from` is where the sender posts for the campaign */
async function start(offer) {
  const transfer = { code: offer.code, stop: new AbortController() };
  const { signal } = transfer.stop;
  current = transfer;
  /** @param {Report} report */
  function onReport(report) {
    Object.assign(transfer, { report });
    showReport();
  }

  /** @type {typeof import("./live/transfer.js") | void} */
  const code = await load(new URL(`${BUNDLE.live}/transfer.js`, location.href)).catch(() => {});
  if (signal.aborted) return;
  if (!code) return onReport({ stage: "over", said: NO_CODE });
  const { from } = offer;
  if (from) {
    const campaign = async () => (await postQuietly(from, [["code", offer.code]])).file?.text;
    return code.send(offer, campaign, { signal, onReport });
  }
  const data = new FormData();
  data.set("file", new File([await code.receive(offer, { signal, onReport })], "campaign.json"));
  if (!signal.aborted) post("/transfer/arrived", data, { queued: true });
}

export function watchTransfers() {
  addEventListener("drawn", () => {
    const offer = JSON.parse(first("[data-transfer]")?.dataset.transfer ?? "null");
    if (offer && offer.code === current?.code) return showReport();
    current?.stop.abort();
    current = undefined;
    if (offer?.used) post(`${showing()}/again`, undefined, { queued: true });
    else if (offer) start(offer);
  });
}
