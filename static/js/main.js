// Connects links, forms and banners to Python. No rule lives in JavaScript.
import { connectBackupFile } from "./backup_file.js";
import { connectControls } from "./controls.js";
import { IOS, ON_HOME_SCREEN } from "./device.js";
import { on } from "./dom.js";
import { connectFiles } from "./files.js";
import { load } from "./live/load.js";
import { watchTables } from "./live/watch.js";
import { notice, toast } from "./notices.js";
import { watchOffline } from "./offline.js";
import { defineMeterBar } from "./players/meter.js";
import { definePlayersView } from "./players_view.js";
import {
  catchUp,
  discardDraft,
  noteInput,
  post,
  refresh,
  saveAgain,
  visit,
  whenIdle,
} from "./requests.js";
import { rescue } from "./rescue.js";
import { address, fieldsOf, isLocked, showKept } from "./screen.js";
import { contents, keepForPage, keptForPage, onOtherTab, unsavedBecause } from "./store.js";
import { watchTransfers } from "./transfers.js";

let applyUpdate = () => {};
let warnedOfLoss = false;
/** @type {Promise<() => void> | undefined} */
let samplePhone;

/**
 * @param {string} hash
 * @param {boolean} replace
 */
function go(hash, replace) {
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  visit(address());
}

/**
 * @param {HTMLElement} link
 * @param {MouseEvent} event
 */
function follow(link, event) {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  go(String(link.getAttribute("href")), "replace" in link.dataset);
}

/**
 * @param {HTMLFormElement} form
 * @param {SubmitEvent} event
 */
function submit(form, event) {
  const { submitter } = event;
  const method = form.getAttribute("method");
  if (method === "dialog") return;
  event.preventDefault();
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const data = new FormData(form, submitter);
  if (method === "post") post(action.slice(1), data, { queued: "queued" in form.dataset });
  else go(`${action}?${new URLSearchParams(fieldsOf(data).filter(([, value]) => value))}`, true);
}

/** @param {() => void} action */
function forTheGM(action) {
  return () =>
    isLocked() ? toast("That is for the GM. Leave the player screen first.") : action();
}

async function toggleSamplePhone() {
  samplePhone ??= load(new URL("sample_phone.js", import.meta.url)).then(({ addPhone }) =>
    addPhone({ post, refresh, whenIdle }),
  );
  const toggle = await samplePhone.catch(() => {
    samplePhone = undefined;
    toast("The phone could not be downloaded. Check your signal.");
  });
  toggle?.();
}

/** @type {Record<string, () => void>} */
const buttons = {
  restart: () => visit(address()),
  rescue: () => rescue(contents()),
  export: forTheGM(() => post("/backup/export")),
  save: saveAgain,
  discardDraft,
  samplePhone: toggleSamplePhone,
  catchUp: forTheGM(() => catchUp({ dropUnsaved: true })),
  playOn: () => notice("relay", false),
  later: () => notice("update", false),
  update() {
    if (!unsavedBecause() || warnedOfLoss) return applyUpdate();
    warnedOfLoss = true;
    notice("update", true, "Updating drops what is not saved. Export first, then tap again.");
  },
  understood() {
    keepForPage("safari", true);
    notice("safari", false);
  },
};

function goOffline() {
  watchOffline({
    onReady() {
      document.documentElement.toggleAttribute("data-offline-ready", true);
      if (!keptForPage("offline")) toast("Ready to work with no signal.");
      keepForPage("offline", true);
    },
    onUpdate(apply) {
      applyUpdate = apply;
      notice("update", true);
    },
  });
}

const root = document.documentElement;
if (root.hasAttribute("data-too-old")) throw new Error("This browser is too old.");
defineMeterBar();
definePlayersView();
showKept();
visit(address());
connectControls();
connectFiles();
connectBackupFile();
watchTables();
watchTransfers();
onOtherTab(() => catchUp());
on("click", 'a[href^="#/"]', follow);
on("click", "[data-do]", (button) => buttons[String(button.dataset.do)]?.());
on("submit", "form", submit);
on("input", "input, select, textarea", (/** @type {HTMLInputElement} */ control) => {
  const { form, type } = control;
  if (form) noteInput(control, { live: "live" in form.dataset && type !== "file" });
});
addEventListener("hashchange", () => visit(address()));
addEventListener("beforeunload", (event) => unsavedBecause() && event.preventDefault());
addEventListener("ready", goOffline);
root.toggleAttribute("data-running", true);

notice("safari", IOS && !ON_HOME_SCREEN && !keptForPage("safari"));
