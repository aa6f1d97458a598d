// Keeping campaigns safe: the backup file that is picked once and rewritten after each game
// session, and asking the browser not to clear its storage.
import { first, on } from "./dom.js";
import { toast } from "./notices.js";
import { postQuietly, refresh } from "./requests.js";

const DATABASE = "witsend";
const STORE = "files";
const root = document.documentElement;
let tried = ""; // the last `data-backup-due` that was acted on
let askedToPersist = false;

/**
 * Runs `use` on the IndexedDB store, which is the only place where a file handle can be kept.
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
async function inDatabase(use) {
  /** @type {(request: IDBRequest) => Promise<any>} */
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await result(opening);
  const request = use(database.transaction(STORE, "readwrite").objectStore(STORE));
  return result(request).finally(() => database.close());
}

/**
 * Writes the backup. The browser swaps in a temporary file, so a failure leaves the old one.
 * @param {FileSystemFileHandle} handle
 */
async function write(handle) {
  const { file } = await postQuietly("/backup/export");
  if (!file) return;
  const stream = await handle.createWritable();
  await stream.write(file.text);
  await stream.close();
  await postQuietly(`${file.done}?how=file`, [["name", handle.name]]);
  refresh();
}

async function choose() {
  const types = [{ description: "Wits’ End backup", accept: { "application/json": [".json"] } }];
  const handle = await window.showSaveFilePicker?.({ suggestedName: "wits-end.json", types });
  if (!handle) return;
  await inDatabase((store) => store.put(handle, "backup"));
  await write(handle);
}

/** Rewrites the backup file. After a restart the browser must ask permission, which needs a tap. */
async function rewrite({ mayAsk = true } = {}) {
  /** @type {FileSystemFileHandle} */
  const handle = await inDatabase((store) => store.get("backup"));
  const access = { mode: "readwrite" };
  const asks = mayAsk && navigator.userActivation.isActive;
  const leave = await (asks ? handle.requestPermission(access) : handle.queryPermission(access));
  if (leave === "granted") await write(handle);
  else if (asks) toast("The browser did not allow it, so the backup file is as it was.");
}

/** @param {unknown} error */
function report(error) {
  if (Object(error).name === "AbortError") return; // the GM closed the picker
  toast("The backup file could not be written. Choose it again under Backups.");
}

function askToPersist() {
  if (askedToPersist) return;
  askedToPersist = true;
  Promise.resolve(navigator.storage?.persist?.())
    .catch(() => false)
    .then((granted) => root.classList.toggle("may-be-cleared", !granted));
}

function drawn() {
  if (first(".if-may-be-cleared")) askToPersist();
  const due = first("[data-backup-due]")?.dataset;
  if (!due || due.backupDue === tried) return;
  tried = String(due.backupDue);
  rewrite({ mayAsk: "mayAsk" in due }).catch(report);
}

export function connectBackupFile() {
  root.classList.toggle("can-keep-file", "showSaveFilePicker" in window);
  on("click", "[data-choose-backup-file]", () => choose().catch(report));
  on("click", "[data-write-backup-file]", () => rewrite().catch(report));
  addEventListener("drawn", drawn);
  addEventListener("answered", ({ detail }) => Object.keys(detail.writes).length && askToPersist());
}
