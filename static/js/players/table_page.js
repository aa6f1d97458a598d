// Lays out the whole table's view. On a TV it fills the screen and never scrolls.
/** @import { Drawn, Sent } from "./page.js" */
/** @import { CharacterView, View } from "./view.js" */
import { figure, h, typed } from "./elements.js";
import { waitingFor } from "./events.js";
import { partyRow } from "./party.js";

const FEW = 6;
const MOST_IN_A_ROW = 12;

/**
 * The page's classes. A party that is too large for one row is a list, which may scroll.
 * @param {View} view
 */
export function tableLayout({ party: { length } }) {
  return length > MOST_IN_A_ROW ? "whole-table" : `whole-table.tv${length > FEW ? "" : ".few"}`;
}

/**
 * What the check under way, or else the latest event, is doing to one character.
 * @type {(view: View, character: CharacterView) => Drawn}
 */
function news({ check, latest }, { id, name, meters }) {
  if (check?.waiting_for.includes(name)) return h("b.must-roll", null, "To roll");
  const event = check ?? latest;
  const outcome = event?.outcomes.find(({ who }) => who === id);
  if (!outcome) return false;
  const { held, worst, moves, ended } = outcome;
  const by = moves
    .filter(({ meter }) => meter === meters[0]?.label)
    .map(({ before, after }) => ` ${after > before ? "+" : ""}${figure(after - before)}`);
  const verdict = held === null ? "" : held ? "Held" : "Failed";
  return h(
    `span${held === false ? ".failed" : ""}`,
    { "data-reveal": `0 ${event?.title}${JSON.stringify([id, held, moves])}` },
    h("b", null, verdict, by),
    " ",
    typed(worst === verdict ? "" : worst || ended.map((one) => `${one} ends`).join(", ")),
  );
}

/** @param {View} view */
function stage({ check, latest, campaign }) {
  const { title, line } = check ?? latest ?? { title: campaign, line: "" };
  const words = line || (!check && latest?.text);
  return h(
    "section.stage",
    { id: check ? "under-way" : "latest" },
    h("h1", { "data-reveal": `0 ${title}` }, typed(title)),
    words && h("p.read-aloud", { dir: "auto" }, words),
    check && h("p.waiting", null, waitingFor(check)),
  );
}

/** @param {NonNullable<Sent["code"]>} code */
function joinCode({ size, path }) {
  const label = "QR code to join this table";
  return h(
    "figure.join-code",
    null,
    h(
      "svg",
      { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
      h("path", { d: path }),
    ),
    h("figcaption", null, "Scan to join"),
  );
}

/** @type {(view: View, sent: Sent) => Drawn} */
export function tablePage(view, { code }) {
  return [
    h(
      "div.now",
      null,
      view.round > 0 && h("p.round", null, "Round ", h("b", null, view.round)),
      stage(view),
      code && joinCode(code),
    ),
    h(
      "div",
      { id: "party" },
      partyRow(view.party, (one) => news(view, one)) ||
        h("p.empty", null, "There is no one to show."),
    ),
  ];
}
