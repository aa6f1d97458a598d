// Requests go to Python one at a time. Each answer is stored first, and only then shown.
import { first, one } from "./dom.js";
import { dropErased } from "./drafts.js";
import { deliver } from "./files.js";
import { pauseMovedControls } from "./moved_controls.js";
import { notice, progress, speak, toast } from "./notices.js";
import { Python } from "./python.js";
import * as screen from "./screen.js";
import * as store from "./store.js";

const LARGEST_UPLOAD = 64_000_001; // one byte past Python's limit, so that it is the one to refuse
const UNSAVED = {
  full: "This browser’s storage is full. You can play on, but export before you close the page, or erase a campaign to make room.",
  blocked:
    "This browser is not letting the app store anything. You can play on, but export before you close the page.",
};

const root = document.documentElement;
const relay = one("meta[name=relay]").getAttribute("content") ?? "";
const wide = matchMedia("(width >= 68rem)"); // as in laptop.css
const python = new Python(store.contents, progress);
/** @typedef {{ kind: keyof typeof tasks, [given: string]: unknown }} Task */
/** @type {Task[]} */
const queue = [];
/** @type {Task[]} */
const errands = []; // work that waits until the GM has been answered
let running = false;
let posting = false;
let more = false; // Python has further slices of long work
let typed = false; // the screen holds input that has not been sent

/** @param {string} url */
export function visit(url) {
  enqueue({ kind: "visit", url });
}

/**
 * Posts a form. A second tap before the first is answered is ignored. A `queued` post names what it
 * answers, so it cannot count twice or go astray: it waits its turn, and needs no revision.
 * @param {string} url
 */
export function post(url, data = new FormData(), { queued = false } = {}) {
  if (posting && !queued) return;
  posting = true;
  if (!root.hasAttribute("data-ready"))
    toast("One moment: that will be done once the app has started.");
  const file = [...data.values()].find((value) => value instanceof File && value.name);
  const from = { page: screen.showing(), revision: queued ? "" : screen.revision() };
  const fields = { fields: screen.fieldsOf(data), others: screen.otherFields(data) };
  enqueue({ kind: "post", url, file, request: { ...fields, ...from } });
}

/**
 * @param {HTMLInputElement} control
 * @param {{ live: boolean }} options
 */
export function noteInput(control, { live }) {
  screen.noteChanges([control.name]);
  typed = true;
  if (live && !posting) enqueue({ kind: "redraw" });
}

/** Draws the screen again without its draft. */
export function discardDraft() {
  screen.startDraft([]);
  visit(screen.showing());
}

/** Takes in what another tab has stored. */
export function catchUp({ dropUnsaved = false } = {}) {
  if (!queue.some(({ kind }) => kind === "catchUp")) enqueue({ kind: "catchUp", dropUnsaved });
}

/**
 * Runs `work(ask)` in its turn, once no request of the GM's waits.
 * @param {(ask: Ask) => Promise<void>} work
 */
export function whenIdle(work) {
  errands.push({ kind: "errand", work });
  run();
}

/**
 * Posts to Python without drawing its answer.
 * @param {string} url
 * @param {Fields} fields
 * @returns {Promise<AppResponse>}
 */
export function postQuietly(url, fields = []) {
  return new Promise((resolve) =>
    whenIdle(async (ask) =>
      resolve(await ask({ method: "POST", url, fields, page: screen.showing() })),
    ),
  );
}

/** Draws the screen again after a change that the GM did not make. What they typed stays. */
export function refresh() {
  if (!queue.some(({ kind }) => kind === "refresh")) enqueue({ kind: "refresh" });
}

wide.addEventListener("change", () => {
  if (wide.matches && first("[data-party-beside], #main-party")) refresh();
});

export async function saveAgain() {
  await store.claim();
  store.save();
  reportUnsaved();
}

/** @param {Task} task */
function enqueue(task) {
  if (task.kind !== "redraw" || queue.at(-1)?.kind !== "redraw") queue.push(task);
  root.toggleAttribute("data-busy", true);
  run();
}

async function run() {
  if (running) return;
  running = true;
  notice("failed", false);
  try {
    await python.start();
    while (queue.length || errands.length || more) {
      const task = queue.shift() ?? errands.shift() ?? { kind: "slice" };
      root.toggleAttribute("data-busy", task.kind !== "slice" && task.kind !== "errand");
      await tasks[task.kind](/** @type {never} */ (task));
    }
  } catch (error) {
    more = false;
    posting = queue.some(({ kind }) => kind === "post");
    notice("failed", true, error instanceof Error ? error.message : String(error));
  } finally {
    running = false;
    notice("loading", false);
    root.removeAttribute("data-busy");
  }
}

const tasks = {
  /** @param {{ url: string }} task */
  async visit({ url }) {
    // What was typed into the kept screen while Python started is not thrown away.
    if (typed && url === screen.showing() && !root.hasAttribute("data-ready")) {
      return tasks.redraw();
    }
    await open(await ask({ method: "GET", url }), { unlessOvertaken: true });
  },

  /** @returns {Promise<void>} */
  async redraw() {
    const fields = screen.allFields();
    const url = screen.showing();
    // A draft is stored as it is typed, and only a POST may store anything.
    const response = await ask(
      first("form[data-live=stored]")
        ? { method: "POST", url, page: url, fields: [...fields, ["_do", "stay"]] }
        : { method: "GET", url, fields },
    );
    if (queue.length) return; // newer input is on its way
    const same = response.url === screen.showing();
    if (same && String(fields) !== String(screen.allFields())) return enqueue({ kind: "redraw" });
    if (!same) return open(response);
    show(response, { inPlace: true, keep: false });
    screen.noteChangesSince(fields);
    // Fields that came or went may change the figures.
    if (String(fields) !== String(screen.allFields())) enqueue({ kind: "redraw" });
  },

  async refresh() {
    const fields = screen.typedFields();
    const response = await ask({ method: "GET", url: screen.showing(), fields });
    if (queue.some(({ kind }) => kind === "visit" || kind === "refresh")) return;
    const same = response.url === screen.showing();
    if (same && String(fields) !== String(screen.typedFields())) return refresh();
    const wasTyped = typed;
    pauseMovedControls(() => show(response, { inPlace: same, keep: !same || !fields.length }));
    typed = same && wasTyped;
  },

  /** @param {{ work: (ask: Ask) => Promise<void> }} task */
  errand: ({ work }) => work(ask),

  /** @param {{ url: string, file?: File, request: { fields: Fields } }} task */
  async post({ url, file, request }) {
    try {
      const upload = await file?.slice(0, LARGEST_UPLOAD).arrayBuffer();
      const response = await ask({ method: "POST", url, upload, accepts_part: true, ...request });
      if (response.applied) screen.forgetChanges(request.fields);
      const stays = response.url === screen.showing() && !response.draft?.length;
      if (stays) return show(response, { keep: true });
      if (!response.file) return await open(response);
      const { done } = response.file;
      deliver(response.file).then(
        (how) => how && done && setTimeout(post, 0, `${done}?how=${how}`),
      );
    } finally {
      posting = queue.some(({ kind }) => kind === "post");
    }
  },

  async slice() {
    const response = await python.serve({ method: "MORE", url: "" });
    more = Boolean(response.more);
    // Catching up with other tabs leaves the job running, so its results are still wanted.
    if (queue.every(({ kind }) => kind === "catchUp"))
      screen.drawFragments(response.fragments ?? {});
  },

  /** @param {{ dropUnsaved: boolean }} task */
  async catchUp({ dropUnsaved }) {
    if (!store.isStale() && !dropUnsaved) return;
    if (store.unsavedBecause() && !dropUnsaved) return reportUnsaved();
    store.catchUp();
    await python.reset();
    const response = await ask({ method: "GET", url: screen.showing() });
    // A half-filled form keeps its old revision, so that Python will not apply it unseen.
    if (typed && response.url === screen.showing()) {
      more = false;
      screen.dropOdds();
    } else show(response, { keep: false });
  },
};

/**
 * Shows a screen that the GM has just come to, with any draft filled in.
 * @param {AppResponse} fresh
 */
async function open(fresh, { unlessOvertaken = false } = {}) {
  const { fields, names } = screen.withDraft(fresh);
  const restores = names.length > 0 && !fresh.draft?.length;
  const response = restores ? await ask({ method: "GET", url: fresh.url, fields }) : fresh;
  if (unlessOvertaken && queue.some(({ kind }) => kind === "visit")) return;
  show({ ...response, message: fresh.message }, { keep: !response.partial });
  const drafted = restores ? names : (fresh.draft ?? []);
  screen.startDraft(drafted);
  typed ||= drafted.length > 0;
  notice("draft", restores);
  if (response.partial) await drawInFull(response.url);
  dropErased();
}

/**
 * Draws the rest of a screen, once its top has been painted.
 * @param {string} url
 */
async function drawInFull(url) {
  await new Promise((painted) => {
    requestAnimationFrame(() => setTimeout(painted));
    setTimeout(painted, 100); // a hidden tab paints nothing
  });
  screen.draw(await ask({ method: "GET", url }), { inPlace: true, keep: !store.unsavedBecause() });
}

/** @type {Ask} */
async function ask(request) {
  const site = location.origin + location.pathname;
  const now = Math.floor(Date.now() / 1000);
  const response = await python.serve({ ...request, site, relay, now, wide: wide.matches });
  const groups = Object.keys(response.writes);
  await store.claim(groups);
  if (!store.unsavedBecause() && store.wouldOverwrite(groups)) {
    store.catchUp();
    await python.reset();
    return ask(request);
  }
  store.save(response.writes);
  reportUnsaved();
  more = Boolean(response.more);
  dispatchEvent(new CustomEvent("answered", { detail: response }));
  return response;
}

/**
 * @param {AppResponse} response
 * @param {{ inPlace?: boolean, keep: boolean }} how
 */
function show(response, { inPlace = false, keep }) {
  screen.draw(response, { inPlace, keep: keep && (!store.unsavedBecause() || locks(response)) });
  typed = inPlace || Boolean(response.refused);
  if (!inPlace) {
    notice("draft", false);
    toast(response.message ?? "");
    speak(response.say);
  }
  notice("loading", false);
  if (!root.hasAttribute("data-ready")) {
    root.toggleAttribute("data-ready", true);
    dispatchEvent(new Event("ready"));
  }
}

/** @param {AppResponse} response */
const locks = (response) => response.url === "/player";

function reportUnsaved() {
  const cause = store.unsavedBecause();
  const overtaken = Boolean(cause) && store.wouldOverwrite();
  notice("unsaved", Boolean(cause) && !overtaken, cause && UNSAVED[cause]);
  notice("overtaken", overtaken);
}
