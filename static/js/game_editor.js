// The text box for a game's rules: line numbers, colour, indentation, and inserting examples.
import { announceInput, first, on, one } from "./dom.js";

const INDENT = "  ";
// The words that open a declaration, words in quotes, and comments.
const COLOURED = /(^(?:player action|at the end of|from a loss|[a-z]+)|["“][^"”]*["”]?|#.*)/i;
let textScroll = 0; // where the text was scrolled to when another pane took its place

/** @returns {HTMLTextAreaElement} */
const box = () => one("#game-text");

/**
 * Draws a copy of the lines behind the box, which numbers and colours them and sets its height.
 * The copy is in a shadow root, so that redrawing the screen leaves it alone.
 */
function drawLines() {
  const host = first("#game-lines");
  if (!host) return;
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const wrong = (host.dataset.mistakes ?? "").split(" ");
  const lines = box().value.split("\n");
  while (root.childElementCount > lines.length) root.lastElementChild?.remove();
  lines.forEach((text, index) => {
    const line = root.children[index] ?? root.appendChild(document.createElement("div"));
    const number = String(index + 1);
    if (line.textContent !== text) line.replaceChildren(...coloured(text));
    line.setAttribute("data-number", number);
    line.part.value = "line";
    line.part.toggle("wrong", wrong.includes(number));
    line.part.toggle("indented", /^\s+\S/.test(text));
  });
}

/** @param {string} text */
function coloured(text) {
  return text.split(COLOURED).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const span = document.createElement("span");
    span.part.value = /^[#"“]/.test(piece) ? "prose" : "opener";
    span.textContent = piece;
    return span;
  });
}

/**
 * Replaces part of the text as typing would, so that the browser's undo takes it back.
 * @param {string} text
 */
function type(text, start = box().selectionStart, end = box().selectionEnd) {
  box().focus({ preventScroll: true });
  box().setSelectionRange(start, end);
  if (document.execCommand("insertText", false, text)) return;
  box().setRangeText(text, start, end, "end");
  announceInput(box());
}

/** Where the lines that the selection touches begin and end, and their text. */
function selectedLines() {
  const { value, selectionStart, selectionEnd } = box();
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  return { start, end, text: value.slice(start, end) };
}

/** @param {string} line */
function indentAfter(line) {
  return (/^[ \t]*/.exec(line)?.[0] ?? "") + (/(:|^table .*)\s*$/.test(line) ? INDENT : "");
}

/** @param {boolean} deeper */
function indent(deeper) {
  const { start, end, text } = selectedLines();
  const caret = box().selectionStart === box().selectionEnd ? box().selectionStart : null;
  const moved = deeper ? text.replace(/^/gm, INDENT) : text.replace(/^( {1,2}|\t)/gm, "");
  if (moved === text) return;
  type(moved, start, end);
  const at = Math.max(start, (caret ?? 0) + moved.length - text.length);
  box().setSelectionRange(caret === null ? start : at, caret === null ? start + moved.length : at);
}

/** Shows the text's pane, which on a phone shares the screen with others. */
function showText() {
  if (!box().offsetParent) one("#pane-text").click();
}

/** @param {HTMLElement} pane */
function scrollToPane(pane) {
  if (pane.id === "pane-text") scrollTo(0, textScroll);
  else if (!box().offsetParent) scrollTo(0, 0);
  else one(".beside-text").scrollTo(0, 0);
}

/** @param {number} number */
function scrollToLine(number) {
  one("#game-lines").shadowRoot?.children[number - 1]?.scrollIntoView({ block: "center" });
}

/** @param {HTMLElement} button */
function goToLine(button) {
  const number = Number(button.dataset.line);
  const end = box().value.split("\n").slice(0, number).join("\n").length;
  showText();
  box().focus({ preventScroll: true });
  box().setSelectionRange(end, end);
  scrollToLine(number);
}

/**
 * A step goes under the caret's line if that is in a block, or else at the end of the check.
 * Anything else goes at the end of the text.
 * @param {HTMLElement} button
 */
function insertExample(button) {
  const example = one("pre", button.closest("li")).textContent ?? "";
  showText();
  const { value } = box();
  let [at, lead] = [value.trimEnd().length, ""];
  if (button.dataset.insert === "step") {
    const check = /^check:.*\n([ \t]+).*(\n[ \t]+\S.*)*/im.exec(value);
    const { end, text } = selectedLines();
    if (indentAfter(text)) [at, lead] = [end, indentAfter(text)];
    else if (check) [at, lead] = [check.index + check[0].length, check[1]];
  }
  const text = (lead ? "\n" : "\n\n") + example.replace(/^/gm, lead);
  type(text, at, at);
  scrollToLine(value.slice(0, at + 1).split("\n").length);
}

/** @param {HTMLElement} button */
function replaceText(button) {
  const [caret, scrolled] = [box().selectionStart, scrollY];
  type(String(button.dataset.text), 0, box().value.length);
  box().setSelectionRange(caret, caret);
  scrollTo(0, scrolled);
}

export function connectGameEditor() {
  let leaving = false; // after Escape, Tab moves on as usual
  on("keydown", "#game-text", (_, event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === "Tab" && plain && !leaving) {
      event.preventDefault();
      indent(!event.shiftKey);
    }
    if (event.key !== "Shift") leaving = event.key === "Escape";
  });
  on("beforeinput", "#game-text", (_, event) => {
    if (event.inputType !== "insertLineBreak") return;
    const lead = indentAfter(box().value.slice(selectedLines().start, box().selectionStart));
    if (!lead) return;
    event.preventDefault();
    type(`\n${lead}`);
  });
  on("input", "#game-text", drawLines);
  on("click", ".panes input", scrollToPane);
  addEventListener("scroll", () => {
    if (first("#game-text")?.offsetParent) textScroll = scrollY;
  });
  on("click", ".editor [data-text]", replaceText);
  on("click", "[data-line]", goToLine);
  on("click", "[data-insert]", insertExample);
  on("click", "[data-indent]", (button) => indent(button.dataset.indent === "more"));
  // A phone's keyboard stays open.
  on("mousedown", "[data-indent]", (_, event) => event.preventDefault());
  addEventListener("drawn", drawLines);
  drawLines();
}
