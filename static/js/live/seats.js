// The GM's traffic with each seat: views, beats and replies go out, hellos and answers come in.
import { LARGEST_VIEW, VOUCHED_MS } from "./connection.js";
import { rateLimit } from "./rate_limit.js";
import { digestOf, sealAsText, unseal, VERSION } from "./sealing.js";

/** @import { Connection } from "./connection.js" */
/** @import { Answer, Instructions, Seen, Table } from "./protocol.js" */
/** @import { Channel, Message } from "./sealing.js" */
/**
 * @typedef {object} Visitor a phone on a seat
 * @property {number} version -1 if it is older than ours, 1 if newer
 * @property {number} heardAt
 * @property {Message} [hello] its last, until that has had a beat
 * @property {Seen} [seen] what another host showed it, until Python has judged that
 */
/**
 * @typedef {object} SeatState
 * @property {string} proof of its revocation. Only a holder of its key can make this
 * @property {boolean} revoked
 * @property {{text: string, digest: string, number: number, mark: string}} [view]
 * @property {Map<string, Visitor>} phones
 * @property {Partial<Answer>[]} answers
 */
/** @typedef {Channel & SeatState} Seat */

const MOST_ANSWERS = 8;
const MOST_PHONES = 20;

export class Seats {
  /** Whether to send views and beats. */
  hosting = false;
  /** @type {Map<string, Seat>} by topic */
  #seats = new Map();
  #connection;
  #table;
  #run;
  #onChange;

  /**
   * @param {Connection} connection
   * @param {Table} table
   * @param {string} run names this host in its views and beats
   * @param {() => void} onChange called when `report()` has something new
   */
  constructor(connection, table, run, onChange) {
    this.#connection = connection;
    this.#table = table;
    this.#run = run;
    this.#onChange = onChange;
    this.follow(table);
  }

  /** The proofs that seats were revoked, for phones and the relay to keep. */
  get revocations() {
    return this.#all.filter(({ revoked }) => revoked).map(({ proof }) => proof);
  }

  /** @param {string} topic */
  has(topic) {
    return this.#seats.has(topic);
  }

  /**
   * The topics of the current seats that any of these proofs revokes.
   * @param {unknown[]} proofs
   */
  revokedBy(proofs) {
    return this.#current.filter(({ proof }) => proofs.includes(proof)).map(({ topic }) => topic);
  }

  /** What Python needs to know. Each answer is handed over once, and only when connected. */
  report() {
    /** @type {<T>(pick: (seat: Seat) => T) => Record<string, T>} */
    const byTopic = (pick) =>
      Object.fromEntries(this.#current.map((one) => [one.topic, pick(one)]));
    return {
      have: byTopic(({ view }) => view?.digest ?? ""),
      phones: byTopic(({ phones }) => [...phones.values()].map(({ version }) => version)),
      seen: byTopic(({ phones }) =>
        [...phones].flatMap(([phone, { seen }]) => (seen ? [{ phone, ...seen }] : [])),
      ),
      answers: byTopic(({ answers }) => (this.#connection.connected ? answers.splice(0) : [])),
    };
  }

  /**
   * Takes Python's list of seats. Returns whether any has been revoked since the last.
   * @param {Table} table
   */
  follow(table) {
    this.#table = table;
    for (const channel of [...table.seats, ...table.revoked]) this.#add(channel);
    const ended = this.#current.filter((one) => !table.seats.some(({ key }) => key === one.key));
    for (const seat of ended) Object.assign(seat, { revoked: true, view: undefined });
    return ended.length > 0;
  }

  /**
   * Sends the views that have changed, or with `all` every view and revocation.
   * @param {Instructions["views"]} views
   * @param {boolean} all
   */
  publish(views, all) {
    const { hosts, point, takenOver } = this.#table;
    for (const seat of this.#all) {
      const changed = views[seat.topic];
      if (changed) {
        const number = Math.max(Date.now(), takenOver + 1, (seat.view?.number ?? 0) + 1);
        // Sealed for hosts alone: a point would tell players how much has happened in secret.
        seat.view = { ...changed, number, mark: sealAsText(hosts, "mark", { point }) };
      }
      if (all && seat.revoked) this.#end(seat, "revoked");
      else if (all || changed) this.#sendView(seat);
    }
  }

  /** @param {Instructions["replies"]} replies */
  reply(replies) {
    for (const seat of this.#all) {
      if (replies[seat.topic]) this.#connection.send(seat, "reply", { to: replies[seat.topic] });
    }
  }

  /**
   * Answers the hellos that waited for Python to judge what their phones had seen.
   * @param {ReturnType<Seats["report"]>["seen"] | undefined} judged
   * @param {(phone: string) => boolean} isAhead
   */
  greet(judged, isAhead) {
    for (const seat of this.#current) {
      for (const [id, phone] of seat.phones) {
        const same = ({ phone: named = "", number = 0 }) =>
          named === id && number === phone.seen?.number;
        if (phone.seen && !judged?.[seat.topic]?.some(same)) continue;
        if (isAhead(id)) this.#answerHello(seat, phone, { behind: true });
        else if (this.hosting) {
          phone.seen = undefined;
          this.#beat(seat, phone);
        }
      }
    }
  }

  /** Forgets the phones that have fallen silent. A relay that crashes sends no wills. */
  dropSilent() {
    for (const { phones } of this.#all) {
      for (const [id, { version, heardAt }] of phones) {
        // An older page says hello only once.
        if (version < 0 || Date.now() - heardAt < VOUCHED_MS) continue;
        phones.delete(id);
        this.#onChange();
      }
    }
  }

  /** Tells every phone that the table is closed, and clears what the relay holds for it. */
  close() {
    return this.#all.flatMap((seat) => this.#end(seat, seat.revoked ? "revoked" : "closed"));
  }

  get #all() {
    return [...this.#seats.values()];
  }

  get #current() {
    return this.#all.filter(({ revoked }) => !revoked);
  }

  /** @param {Channel} channel */
  #add(channel) {
    if (this.has(channel.topic)) return;
    const proof = digestOf(`witsend revoked ${channel.key}`).slice(0, 24);
    /** @type {Seat} */
    const seat = { ...channel, proof, revoked: false, phones: new Map(), answers: [] };
    const allows = rateLimit(); // junk cannot be unsealed, so does not count toward the limit
    this.#seats.set(seat.topic, seat);
    this.#connection.listen(seat, "hello", (hello) => {
      if (hello && allows()) this.#hearHello(seat, hello);
    });
    this.#connection.listen(seat, "answer", (message) => {
      if (!message)
        seat.answers = []; // the player has cancelled them
      else if (allows()) this.#hearAnswers(seat, message);
    });
  }

  /** @param {Seat} seat */
  #sendView(seat) {
    if (!seat.view) return;
    const { text, number, mark } = seat.view;
    const view = new Blob([text]).size < LARGEST_VIEW - 5000 ? JSON.parse(text) : null;
    const about = { run: this.#run, host: this.#table.everyone, revoked: this.revocations };
    this.#connection.send(seat, "view", { ...about, number, mark, view }, { retain: true });
  }

  /**
   * Notes the phone that sent a message, and what another host has shown it.
   * @param {Seat} seat
   * @param {Message} message
   */
  #note(seat, { phone: id, version, run, mark, number }) {
    if (typeof id !== "string" || (!seat.phones.has(id) && seat.phones.size >= MOST_PHONES)) return;
    const hello = seat.phones.get(id)?.hello;
    /** @type {Visitor} */
    const phone = { version: Math.sign(version - VERSION), heardAt: Date.now(), hello };
    if (mark && run !== this.#run && Number.isSafeInteger(number)) {
      phone.seen = { point: unseal(this.#table.hosts, "mark", mark)?.point ?? "", number };
    }
    seat.phones.set(id, phone);
    return phone;
  }

  /**
   * @param {Seat} seat
   * @param {Message} hello
   */
  #hearHello(seat, hello) {
    if (seat.revoked) return hello.gone || this.#end(seat, "revoked");
    if (hello.gone) return seat.phones.delete(hello.phone) && this.#onChange();
    const known = seat.phones.has(hello.phone);
    const phone = this.#note(seat, hello);
    if (!phone) return;
    if (!phone.version && Number.isFinite(hello.at)) phone.hello = hello;
    if (this.hosting && !phone.seen) this.#beat(seat, phone);
    if (!known || phone.hello) this.#onChange();
  }

  /**
   * Vouches for the seat's view, and sends it again if the phone shows another.
   * @param {Seat} seat
   * @param {Visitor} phone
   */
  #beat(seat, phone) {
    const { hello } = phone;
    if (!hello || !seat.view) return;
    const { number } = seat.view;
    this.#answerHello(seat, phone, { run: this.#run, number });
    if (hello.run !== this.#run || hello.number !== number) this.#sendView(seat);
  }

  /**
   * @param {Seat} seat
   * @param {Visitor} phone
   * @param {object} beat
   */
  #answerHello(seat, phone, beat) {
    const { hello } = phone;
    if (hello) this.#connection.send(seat, "beat", { phone: hello.phone, at: hello.at, ...beat });
    phone.hello = undefined;
  }

  /**
   * @param {Seat} seat
   * @param {Message} message
   */
  #hearAnswers(seat, message) {
    if (seat.revoked) return this.#end(seat, "revoked");
    if (message.version !== VERSION || !Array.isArray(message.answers)) return;
    // A retained answer may come from a phone that is asleep, and that saw another host.
    if (message.mark && message.run !== this.#run) this.#note(seat, message);
    const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : undefined);
    seat.answers = message.answers
      .slice(-MOST_ANSWERS)
      .map((one) => ({ id: text(one?.id), given: text(one?.given), attempt: text(one?.attempt) }));
    this.#onChange();
  }

  /**
   * @param {Seat} seat
   * @param {"revoked" | "closed"} ended
   */
  #end(seat, ended) {
    return [
      this.#connection.send(seat, "reply", { ended }),
      this.#connection.clear(seat, "view"),
      this.#connection.clear(seat, "answer"),
    ];
  }
}
