// Handing a file to the user: by download, the share sheet or the clipboard.
import { ON_HOME_SCREEN } from "./device.js";
import { all, one } from "./dom.js";
import { toast } from "./notices.js";

const canShare = Boolean(
  navigator.canShare?.({ files: [new File([""], "a.txt", { type: "text/plain" })] }),
);

// In an installed iOS app, a download may save nothing and give no sign of it.
const mustShare = ON_HOME_SCREEN && canShare;

/**
 * Resolves to how the file was passed on: "download", "share" or "copy", or false if it was not.
 * @param {AppFile} file
 */
export async function deliver({ name, type, text, how }) {
  if (how === "copy") return (await copy(text)) && "copy";
  const file = new File([text], name, { type });
  if (how === "share" || mustShare) {
    try {
      await navigator.share({ files: [shareable(file)] });
      return "share";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return false;
    }
  }
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
  if (!mustShare) return "download";
  toast("The share sheet did not open, so nothing may have been saved. Tap again.");
  return false;
}

/**
 * The file in a form that can be shared. Chrome claims to share JSON and Markdown, then refuses.
 * @param {File} file
 */
function shareable(file) {
  if (mustShare && navigator.canShare({ files: [file] })) return file;
  return new File([file], `${file.name}.txt`, { type: "text/plain" });
}

/** Marks the page with the ways that files can leave it, and empties a file field on refusal. */
export function connectFiles() {
  document.documentElement.classList.toggle("can-share", canShare);
  document.documentElement.classList.toggle("must-share", mustShare);
  addEventListener("drawn", () => {
    /** @type {HTMLInputElement[]} */
    const refused = all("[type=file][aria-invalid]");
    for (const field of refused) field.value = "";
  });
}

/**
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
    return true;
  } catch {
    // Over plain HTTP there is no clipboard to write to.
    /** @type {[HTMLDialogElement, HTMLTextAreaElement]} */
    const [dialog, box] = [one("#copy"), one("#copy-text")];
    box.value = text;
    dialog.showModal();
    box.select();
    return new Promise((resolve) => {
      let copied = false;
      box.oncopy = () => {
        copied = true;
      };
      dialog.onclose = () => {
        box.value = "";
        resolve(copied);
      };
    });
  }
}
