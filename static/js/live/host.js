// The GM's end of an open table. Python says what to send and judges what comes; this carries it.
import { Seats } from "./seats.js";
import { Turns } from "./turns.js";

const GRACE_MS = 3000; // a break shorter than this is not worth a banner
const TROUBLE = {
  lost: "The relay cannot be reached, so the phones are not being updated. They will catch up.",
  refused: "The relay refuses this user and password. Close the table to change them.",
};
const UNCLEARED =
  "The table is closed, but the relay cannot be reached to clear it. This page will keep trying.";

export class Host {
  ended = false;
  #page;
  #table; // as Python last gave it
  #seats; // only while this tab hosts
  #turns;
  #asking = false;
  #warning;
  #address;

  /** `page` is the GM's page: its queue of requests, and its ways of telling the GM. */
  constructor(campaign, page) {
    this.campaign = campaign;
    this.#page = page;
    phonesAddress().then((address) => {
      this.#address = address;
      this.sync();
    });
  }

  /** Hands Python what the phones have sent, and sends them whatever has changed. */
  sync() {
    if (this.#asking || this.ended || this.#address === undefined) return;
    this.#asking = true;
    this.#page.whenIdle(async (ask) => {
      this.#asking = false;
      if (this.ended) return;
      const seats = this.#seats;
      const report = seats?.report() ?? { link: this.#turns ? "elsewhere" : "connecting" };
      const live = { campaign: this.campaign, address: this.#address, ...report };
      const response = await ask({ method: "LIVE", url: "table", live });
      if (!this.ended) this.#follow(response, seats);
    });
  }

  /** Stops hosting, and leaves the relay as it is. */
  leave() {
    this.#end();
    this.#seats?.leave({ abruptly: true });
    this.#seats = undefined;
  }

  #follow({ hosted, views, replies, changed, news, said }, seats) {
    if (!hosted) this.#close();
    else if (this.#table && identity(hosted) !== identity(this.#table)) this.#restart(hosted);
    else {
      this.#table = hosted;
      if (seats === this.#seats) seats?.update(hosted, views, replies);
      if (!this.#turns) this.#takeTurns();
    }
    if (changed || (news && document.querySelector("[data-shows-phones]"))) this.#page.refresh();
    if (said) this.#page[said.shown ? "toast" : "speak"](said.text);
  }

  #takeTurns() {
    this.#turns = new Turns(this.#table.host.topic, (why) => this.#changeTurn(why));
    this.#turns.take();
  }

  #changeTurn({ closing }) {
    this.#seats?.leave({ abruptly: closing }); // so that the relay tells the phones
    this.#seats = undefined;
    if (this.#turns.mine) {
      this.#page.catchUp();
      this.#seats = new Seats(this.#table, () => this.#changed());
    }
    this.#changed();
  }

  /** The table was closed and opened on another relay, before this tab looked. */
  #restart(table) {
    this.#seats?.close(() => {});
    this.#seats = undefined;
    this.#turns.end();
    this.#table = table;
    this.#takeTurns();
  }

  #changed() {
    const link = this.#seats?.link;
    this.#warn(link === "connected" ? "" : link && (TROUBLE[link] ?? TROUBLE.lost));
    this.sync();
  }

  #warn(text = "") {
    if (text === this.#warning?.text) return;
    clearTimeout(this.#warning?.timer);
    this.#warning = { text, timer: setTimeout(this.#page.warn, text ? GRACE_MS : 0, text) };
  }

  #close() {
    this.#end();
    if (!this.#seats) return;
    this.#warn(UNCLEARED);
    this.#seats.close(() => this.#warn());
  }

  #end() {
    this.ended = true;
    this.#turns?.end();
    this.#warn();
  }
}

const identity = ({ host, relay }) => JSON.stringify([host, relay]);

/** On the computer that serves the site, its own address would lead a phone nowhere. */
async function phonesAddress() {
  const relay = document.querySelector("meta[name=relay]").content;
  if (relay.includes(":") || !["127.0.0.1", "localhost"].includes(location.hostname)) return "";
  try {
    const response = await fetch(relay, { signal: AbortSignal.timeout(3000) });
    return response.ok ? await response.text() : "";
  } catch {
    return "";
  }
}
