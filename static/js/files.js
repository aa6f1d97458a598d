// Handing a file to the user: by download, the share sheet or the clipboard.
import { toast } from "./notices.js";

export const canShare = Boolean(
  navigator.canShare?.({ files: [new File([""], "a.txt", { type: "text/plain" })] }),
);

/** Resolves to whether the user now has it. */
export async function deliver({ name, type, text, how }) {
  const file = new File([text], name, { type });
  if (how === "copy") return copy(text);
  if (how === "share") {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
    }
  }
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
  return true;
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
    return true;
  } catch {
    // Over plain HTTP there is no clipboard to write to.
    const [dialog, box] = [document.getElementById("copy"), document.getElementById("copy-text")];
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
