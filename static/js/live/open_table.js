// One tab's presence at an open table. It listens first, and sends views only once Python has
// judged that this copy of the campaign may host.
import { Connection } from "./connection.js";
import { load } from "./load.js";
import { rateLimit } from "./rate_limit.js";
import { randomHex } from "./sealing.js";
import { Seats } from "./seats.js";
import { everySecond } from "./ticker.js";

/** @import { Door } from "./door.js" */
/** @import { Instructions, Report, Role, Seen, Table } from "./protocol.js" */
/** @import { Message } from "./sealing.js" */
/**
 * What the relay retains for the next host, even after the table closes.
 * @typedef {Seen & {device: string, run: string, open: boolean, revoked: string[]}} HostRecord
 */

const LARGEST_MESSAGE = 64_000;
const MOST_REVOCATIONS = 40;

export class OpenTable {
  #run = randomHex(8);
  #table;
  #device;
  #onChange;
  #connection;
  #seats;
  #stopTicking;
  /** @type {Role} */
  #role = "waiting";
  /** @type {Report | undefined} the last, until something happens that could change the role */
  #current;
  /** @type {HostRecord | undefined} */
  #ownRecord;
  /** @type {HostRecord | undefined} */
  #otherRecord;
  /** @type {Set<string>} the topics of seats that another copy has revoked */
  #revokedElsewhere = new Set();
  #strangers = false;
  /** @type {Door | undefined} */
  #door;
  /** @type {(() => void) | undefined} set once the table is closed */
  #onCleared;

  /**
   * @param {Table} table
   * @param {string} device the same for every tab of this browser
   * @param {() => void} onChange called when `report()` has something new
   */
  constructor(table, device, onChange) {
    this.#table = table;
    this.#device = device;
    this.#onChange = onChange;
    this.#connection = new Connection({
      relay: table.relay,
      will: [table.everyone, "host", { run: this.#run, gone: true }],
      largest: LARGEST_MESSAGE,
      onState: () => this.#reconsider(),
    });
    // The first subscription, so that the record has come by the time we are connected.
    this.#connection.listen(table.hosts, "record", (record) => {
      if (record && record.run !== this.#run) this.#hearRecord(record);
    });
    const allows = rateLimit();
    this.#connection.listen(table.everyone, "search", (search) => {
      if (search && allows()) this.#hearSearch(search);
    });
    this.#seats = new Seats(this.#connection, table, this.#run, onChange);
    this.#stopTicking = everySecond(() => this.#seats.dropSilent());
  }

  /** @returns {Report} */
  report() {
    const records = [this.#ownRecord, this.#otherRecord].filter((one) => one !== undefined);
    this.#current = {
      link: this.#connection.state,
      records: records.map(({ point, number, open, device }) => {
        return { point, number, elsewhere: open && device !== this.#device };
      }),
      revoked: [...this.#revokedElsewhere],
      strangers: this.#strangers,
      ...this.#seats.report(),
      ...this.#door?.report(),
    };
    return this.#current;
  }

  /**
   * Does what Python says in answer to a report.
   * @param {Report} report
   * @param {Instructions & {hosted: Table}} instructions
   */
  follow(report, { hosted, role, ahead, views, replies, menu, verdicts }) {
    this.#seats.reply(replies);
    if (report !== this.#current) return; // another report is on its way
    const starts = role === "hosting" && !this.#seats.hosting;
    this.#table = hosted;
    this.#role = role;
    this.#seats.hosting = role === "hosting";
    const revokes = this.#seats.follow(hosted);
    if (this.#seats.hosting) {
      if (starts || revokes || Object.keys(views).length) this.#writeRecord(hosted.point, true);
      this.#seats.publish(views, starts || revokes);
      if (starts) this.#connection.send(hosted.everyone, "host", { run: this.#run });
    }
    this.#seats.greet(report.seen, (phone) => role === "behind" || ahead.includes(phone));
    this.#followDoor(menu, verdicts);
  }

  /**
   * Clears the relay as soon as it can be reached, unless another host has the table, and leaves.
   * @param {() => void} onCleared
   */
  close(onCleared) {
    this.#onCleared = onCleared;
    this.#door?.close();
    this.#reconsider();
  }

  /** Hangs up. With `abruptly`, the relay tells the phones. */
  leave({ abruptly = false } = {}) {
    this.#stopTicking();
    this.#connection.end({ abruptly });
  }

  /** Stops sending views until Python has judged again. */
  #reconsider() {
    this.#seats.hosting = false;
    this.#current = undefined;
    if (this.#onCleared) this.#clear(this.#onCleared);
    else this.#onChange();
  }

  /** @param {Message} record */
  #hearRecord(record) {
    this.#otherRecord = /** @type {HostRecord & Message} */ (record);
    this.#noteRevocations(record.revoked);
    this.#reconsider();
  }

  /**
   * Hears a phone that has no host. It brings the revocations that it knows of.
   * @param {Message} search
   */
  #hearSearch({ topic, phone, at, revoked }) {
    if (Array.isArray(revoked) && this.#noteRevocations(revoked)) this.#onChange();
    if (typeof phone !== "string" || !Number.isFinite(at)) return;
    if (this.#seats.has(topic) || !(this.#seats.hosting || this.#role === "behind")) return;
    this.#connection.send(this.#table.everyone, "unknown", { phone, at });
    if (!this.#strangers) this.#onChange();
    this.#strangers = true;
  }

  /**
   * Returns whether any of the proofs revokes a seat that this copy still has.
   * @param {unknown[]} proofs
   */
  #noteRevocations(proofs) {
    const topics = this.#seats.revokedBy(proofs);
    for (const topic of topics) this.#revokedElsewhere.add(topic);
    return topics.length > 0;
  }

  /**
   * @param {string} point
   * @param {boolean} open
   */
  #writeRecord(point, open) {
    const proofs = new Set([...this.#seats.revocations, ...(this.#otherRecord?.revoked ?? [])]);
    const revoked = [...proofs].slice(0, MOST_REVOCATIONS);
    const number = Math.max(Date.now(), this.#table.takenOver + 1);
    this.#ownRecord = { device: this.#device, run: this.#run, open, point, number, revoked };
    return this.#connection.send(this.#table.hosts, "record", this.#ownRecord, { retain: true });
  }

  /** @param {() => void} onCleared */
  async #clear(onCleared) {
    const [own, other] = [this.#ownRecord, this.#otherRecord];
    const overtaken = other && other.device !== this.#device && other.number > (own?.number ?? 0);
    if (!overtaken && this.#role !== "behind" && this.#role !== "elsewhere") {
      const point = (own ?? other)?.point ?? this.#table.point;
      const taken = await Promise.all([...this.#seats.close(), this.#writeRecord(point, false)]);
      if (!taken.every(Boolean)) return;
    }
    this.leave();
    onCleared();
  }

  /**
   * Keeps the door open while this host takes new players. Its code is fetched only then.
   * @param {Instructions["menu"]} menu
   * @param {Instructions["verdicts"]} verdicts
   */
  async #followDoor(menu, verdicts) {
    this.#door?.follow(menu, verdicts);
    const wanted = () => (["behind", "elsewhere"].includes(this.#role) ? null : this.#table.door);
    if (wanted() === (this.#door?.secret ?? null)) return;
    /** @type {typeof import("./door.js") | void} */
    const code = await load(new URL("door.js", import.meta.url)).catch(() => {});
    const secret = wanted();
    if (!code || secret === (this.#door?.secret ?? null)) return;
    this.#door?.close();
    this.#door = secret ? new code.Door(this.#connection, secret, this.#onChange) : undefined;
    this.#onChange();
  }
}
