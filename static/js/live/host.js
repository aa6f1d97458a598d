// The GM's end of an open table. It only carries messages: Python decides what is sent and
// accepted.
import { first, one } from "../dom.js";
import { HostingTab } from "./hosting_tab.js";
import { OpenTable } from "./open_table.js";
import { keepAwake } from "./wake_lock.js";

export { testRelay } from "./relay_test.js";

/** @import { Instructions, Report, Table } from "./protocol.js" */
/**
 * The GM's page: its queue of requests, and its ways of telling the GM.
 * @typedef {object} Page
 * @property {(work: (ask: Ask) => Promise<void>) => void} whenIdle
 * @property {() => void} refresh
 * @property {() => void} catchUp
 * @property {(text: string) => void} warn
 * @property {(text: string) => void} toast
 * @property {(text: string) => void} speak
 */

const GRACE_MS = 3000; // a break shorter than this is not worth a banner
const UNCLEARED =
  "The table is closed, but the relay cannot be reached to clear it. This page will keep trying.";

export class Host {
  ended = false;
  #device;
  #page;
  /** @type {Table | undefined} as Python last gave it */
  #table;
  /** @type {OpenTable | undefined} only while this tab hosts */
  #open;
  /** @type {HostingTab | undefined} */
  #tab;
  #asking = false;
  #warning = { text: "", timer: 0 };
  /** @type {string | undefined} */
  #address;
  #letSleep = keepAwake();

  /**
   * @param {string} campaign
   * @param {string} device
   * @param {Page} page
   */
  constructor(campaign, device, page) {
    this.campaign = campaign;
    this.#device = device;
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
      const report = this.#open?.report() ?? { link: this.#tab ? "otherTab" : "connecting" };
      const live = { campaign: this.campaign, address: this.#address, ...report };
      const response = await ask({ method: "LIVE", url: "table", live });
      if (!this.ended) this.#follow(report, /** @type {AppResponse & Instructions} */ (response));
    });
  }

  /** Stops hosting, and leaves the relay as it is. */
  leave() {
    this.#end();
    this.#open?.leave({ abruptly: true });
    this.#open = undefined;
  }

  /**
   * @param {Report} report
   * @param {Instructions} instructions
   */
  #follow(report, instructions) {
    const { hosted, trouble, changed, news, said } = instructions;
    if (!hosted) this.#close();
    else {
      if (this.#table && identity(hosted) !== identity(this.#table)) this.#dropOldTable();
      this.#table = hosted;
      this.#open?.follow(report, { ...instructions, hosted });
      this.#warn(trouble);
      if (!this.#tab) {
        this.#tab = new HostingTab(hosted.everyone.topic, (why) => this.#changeHostingTab(why));
        this.#tab.take();
      }
    }
    if (changed || (news && first("[data-shows-phones]"))) this.#page.refresh();
    if (said) this.#page[said.shown ? "toast" : "speak"](said.text);
  }

  /** @param {{closing?: boolean}} why */
  #changeHostingTab({ closing }) {
    this.#open?.leave({ abruptly: closing }); // so that the relay tells the phones
    this.#open = undefined;
    if (this.#tab?.mine && this.#table) {
      this.#page.catchUp();
      this.#open = new OpenTable(this.#table, this.#device, () => this.sync());
    }
    this.sync();
  }

  /** Leaves the old table, if it was closed and opened on another relay before this tab noticed. */
  #dropOldTable() {
    this.#open?.close(() => {});
    this.#tab?.end();
    this.#open = this.#tab = undefined;
  }

  #warn(text = "") {
    if (text === this.#warning.text) return;
    clearTimeout(this.#warning.timer);
    this.#warning = { text, timer: setTimeout(this.#page.warn, text ? GRACE_MS : 0, text) };
  }

  #close() {
    this.#end();
    if (!this.#open) return;
    this.#warn(UNCLEARED);
    this.#open.close(() => this.#warn());
  }

  #end() {
    this.ended = true;
    this.#tab?.end();
    this.#letSleep();
    this.#warn();
  }
}

/** @param {Table} table */
const identity = ({ hosts, relay }) => JSON.stringify([hosts, relay]);

/** The site's address for phones. On the computer that serves it, the page's own would not work. */
async function phonesAddress() {
  const relay = String(one("meta[name=relay]").getAttribute("content"));
  if (relay.includes(":") || !["127.0.0.1", "localhost"].includes(location.hostname)) return "";
  try {
    const response = await fetch(relay, { signal: AbortSignal.timeout(3000) });
    return response.ok ? await response.text() : "";
  } catch {
    return "";
  }
}
