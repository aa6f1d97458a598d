// The traffic of every seat at a table, over one connection to the relay.
//
//   view    to a phone, kept by the relay: all that the seat may know, numbered
//   reply   to a phone: what became of its answers, or that its seat has ended
//   answer  from a phone, kept by the relay: every answer that has had no reply
//   hello   from a phone: that it is there, or has gone
//   host    to all phones, kept by the relay: that the GM's app is there
import { Connection, LARGEST_VIEW } from "./connection.js";
import { VERSION } from "./sealing.js";

const LARGEST_MESSAGE = 64_000;
const MOST_A_SECOND = 10;
const MOST_ANSWERS = 8;
const MOST_PHONES = 20;
const KEPT = { retain: true };

export class Seats {
  #connection;
  #host;
  #seats = new Map(); // by topic
  #onChange;
  #onCleared; // set once the table is closed

  /** `onChange()` is called when `report()` has something new. */
  constructor(table, onChange) {
    this.#host = { ...table.host, times: [] };
    this.#onChange = onChange;
    this.#connection = new Connection({
      relay: table.relay,
      will: [table.host, "host"],
      largest: LARGEST_MESSAGE,
      onState: () => this.#changeState(),
    });
    // The will of an earlier connection can come late, and clear what this one has said.
    this.#connection.listen(this.#host, "host", (message) => {
      if (!message && !this.#onCleared && allows(this.#host)) this.#announce();
    });
    this.update(table);
  }

  get link() {
    return this.#connection.state;
  }

  /** What Python needs to know. Each answer is handed over once. */
  report() {
    const seats = [...this.#seats.values()].filter(({ revoked }) => !revoked);
    const byTopic = (pick) => Object.fromEntries(seats.map((seat) => [seat.topic, pick(seat)]));
    return {
      link: this.link,
      have: byTopic(({ digest }) => digest),
      phones: byTopic(({ phones }) => [...phones.values()].map((v) => Math.sign(v - VERSION))),
      answers: byTopic(({ answers }) => answers.splice(0)),
    };
  }

  /** Follows Python's list of seats, and sends its new views and its replies. */
  update({ seats, revoked }, views = {}, replies = {}) {
    for (const channel of seats) this.#seat(channel);
    const current = new Set(seats.map(({ topic }) => topic));
    for (const channel of revoked) this.#seat(channel);
    for (const seat of this.#seats.values()) {
      if (!current.has(seat.topic) && !seat.revoked) this.#revoke(seat);
      if (views[seat.topic]) this.#sendView(Object.assign(seat, views[seat.topic], { sent: 0 }));
      if (replies[seat.topic]) this.#connection.send(seat, "reply", { to: replies[seat.topic] });
    }
  }

  /** Clears all that the relay holds, as soon as it can be reached, then hangs up. */
  close(onCleared) {
    this.#onCleared = onCleared;
    if (this.#connection.connected) this.#clearAll();
  }

  leave(how) {
    this.#connection.end(how);
  }

  #seat(channel) {
    if (this.#seats.has(channel.topic)) return;
    const seat = { ...channel, digest: "", number: 0, phones: new Map(), answers: [], times: [] };
    this.#seats.set(seat.topic, seat);
    const listen = (kind, hear) =>
      this.#connection.listen(seat, kind, (message) => {
        if (message && !this.#onCleared && allows(seat)) hear.call(this, seat, message);
      });
    listen("hello", this.#hearHello);
    listen("answer", this.#hearAnswers);
  }

  #changeState() {
    if (this.#onCleared) return this.#connection.connected && this.#clearAll();
    for (const seat of this.#seats.values()) {
      seat.phones.clear();
      if (seat.revoked) this.#clear(seat, "revoked");
      else this.#sendView(seat); // the relay may have forgotten it
    }
    this.#announce();
    this.#onChange();
  }

  #announce() {
    this.#connection.send(this.#host, "host", {}, KEPT);
  }

  /** The time numbers a view, so that numbers rise across reloads and tabs. */
  #sendView(seat) {
    if (!seat.text) return;
    const now = Date.now();
    if (!seat.sent) Object.assign(seat, { sent: now, number: Math.max(seat.number + 1, now) });
    const view = new Blob([seat.text]).size < LARGEST_VIEW - 1000 ? JSON.parse(seat.text) : null;
    const host = { key: this.#host.key, topic: this.#host.topic };
    this.#connection.send(seat, "view", { number: seat.number, sent: seat.sent, host, view }, KEPT);
  }

  #hearHello(seat, { phone, gone, number, fresh, version }) {
    if (seat.revoked) return gone || this.#clear(seat, "revoked");
    if (typeof phone !== "string") return;
    if (gone) seat.phones.delete(phone);
    else if (seat.phones.size < MOST_PHONES) seat.phones.set(phone, version);
    if (!gone && version === VERSION && !(fresh && number === seat.number)) {
      // A phone is ahead if this device's clock is behind that of the last one to host.
      if (Number.isSafeInteger(number + 1e9) && number > seat.number) seat.number = number + 1;
      this.#sendView(seat);
    }
    this.#onChange();
  }

  #hearAnswers(seat, { answers, version }) {
    if (seat.revoked) return this.#clear(seat, "revoked");
    if (version !== VERSION || !Array.isArray(answers)) return;
    const text = (value) => (typeof value === "string" ? value : null);
    seat.answers = answers
      .slice(-MOST_ANSWERS)
      .map((one) => ({ id: text(one?.id), given: text(one?.given), attempt: text(one?.attempt) }));
    this.#onChange();
  }

  #revoke(seat) {
    Object.assign(seat, { revoked: true, text: "" });
    this.#clear(seat, "revoked");
  }

  #clear(seat, ended) {
    return Promise.all([
      this.#connection.send(seat, "reply", { ended }),
      this.#connection.clear(seat, "view"),
      this.#connection.clear(seat, "answer"),
    ]);
  }

  async #clearAll() {
    const seats = [...this.#seats.values()];
    const cleared = await Promise.all([
      ...seats.map((seat) => this.#clear(seat, seat.revoked ? "revoked" : "closed")),
      this.#connection.clear(this.#host, "host"),
    ]);
    if (!cleared.flat().every(Boolean)) return;
    this.leave();
    this.#onCleared();
  }
}

/** Counts a message against its sender's ten a second. Junk never gets this far, so spends none. */
function allows(sender) {
  const now = performance.now();
  sender.times = sender.times.filter((time) => now - time < 1000);
  return sender.times.length < MOST_A_SECOND && Boolean(sender.times.push(now));
}
