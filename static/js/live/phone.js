// A player's end of the table. It says hello every ten seconds, and is live only while a host's
// beat, in answer to a recent hello, vouches for the view that it shows.
import { Connection, LARGEST_VIEW, VOUCHED_MS } from "./connection.js";
import { randomHex, VERSION } from "./sealing.js";
import { everySecond } from "./ticker.js";

/** @import { Kept, SeatLink } from "./kept_seat.js" */
/** @import { Channel, Message } from "./sealing.js" */
/** @import { State } from "./standing.js" */

const HELLO_MS = 10_000;
const PATIENCE_MS = 2500; // for a host to answer
const RESEND_MS = 2000;
const MOST_REVOCATIONS = 40;

export class Phone {
  #seat;
  #kept;
  #page;
  #connection;
  #id = randomHex(8);
  /** @type {Channel | undefined} shared by the host and every phone */
  #everyone;
  /** @type {{run: string, number: number, at: number} | undefined} `at` is its hello's time */
  #beat;
  /** @type {{state: State, at: number} | undefined} why a host will not vouch for this phone */
  #told;
  #askingSince = 0; // an answer to an earlier hello proves nothing
  #greetedAt = 0;
  #resentAt = 0;
  #called = false; // by a host, since the last tick
  #calledAgain = false;
  #revoked = false;
  /** @type {State | undefined} */
  #otherVersion;
  /** @type {State | undefined} */
  #announced;

  /**
   * @param {SeatLink} seat
   * @param {Kept} kept is changed in place
   * @param {{changed(): void, refused(id: string, text: string): void}} page hears of every
   *   change, and of each answer that did nothing
   */
  constructor(seat, kept, page) {
    this.#seat = seat;
    this.#kept = kept;
    this.#page = page;
    this.#connection = new Connection({
      relay: seat.relay,
      will: [seat, "hello", { phone: this.#id, gone: true }],
      largest: LARGEST_VIEW,
      onState: () => this.#changeLink(),
    });
    this.#listen(seat, "view", this.#hearView);
    this.#listen(seat, "beat", this.#hearBeat);
    this.#listen(seat, "reply", this.#hearReply);
    if (kept.host) this.#followHost(kept.host);
    everySecond(() => this.#tick());
  }

  /** @returns {State} */
  get state() {
    if (this.#revoked) return "revoked";
    const link = this.#connection.state;
    if (link !== "connected") return link;
    if (this.#otherVersion) return this.#otherVersion;
    const [beat, told, { run, number = 0 }] = [this.#beat, this.#told, this.#kept];
    if (beat && isRecent(beat.at)) {
      return beat.run === run && number >= beat.number ? "live" : "updating";
    }
    if (told && (told.state === "closed" || isRecent(told.at))) return told.state;
    return Date.now() - this.#askingSince < PATIENCE_MS ? "connecting" : "away";
  }

  /** Sends the outbox. An answer stays in it, and is sent again, until it has had a reply. */
  sendAnswers() {
    const answers = this.#kept.outbox;
    this.#resentAt = Date.now();
    if (!answers.length) this.#connection.clear(this.#seat, "answer");
    else this.#connection.send(this.#seat, "answer", { ...this.#shown, answers }, { retain: true });
  }

  /** Names this phone and the view that it shows. */
  get #shown() {
    const { run, number, mark } = this.#kept;
    return { phone: this.#id, run, number, mark };
  }

  /**
   * @param {Channel} channel
   * @param {string} kind
   * @param {(message: Message) => void} hear
   */
  #listen(channel, kind, hear) {
    this.#connection.listen(channel, kind, (message) => {
      if (!message) return;
      if (message.version === VERSION) hear.call(this, message);
      else if (kind === "view") this.#otherVersion = message.version > VERSION ? "older" : "newer";
      this.#changed();
    });
  }

  #changed() {
    this.#announced = this.state;
    if (this.#announced === "live") this.#kept.asOf = Math.max(this.#beat?.at ?? 0, this.#asOf);
    this.#page.changed();
  }

  get #asOf() {
    return this.#kept.asOf ?? 0;
  }

  #tick() {
    const [now, state] = [Date.now(), this.state];
    const every = state === "updating" ? RESEND_MS : HELLO_MS;
    if (this.#calledAgain) this.#greet(true);
    else if (Math.abs(now - this.#greetedAt) >= every) this.#greet();
    this.#called = this.#calledAgain = false;
    const waiting = state === "live" && this.#kept.outbox.length;
    if (waiting && now - this.#resentAt >= RESEND_MS) this.sendAnswers();
    if (state !== this.#announced) this.#changed();
  }

  #changeLink() {
    this.#beat = undefined;
    this.#askingSince = Date.now();
    this.#greet();
    this.sendAnswers(); // with none, this clears any that were cancelled while out of touch
    this.#changed();
  }

  /** With `searching`, it also calls on a host that may not know this seat. */
  #greet(searching = this.state !== "live") {
    this.#greetedAt = Date.now();
    const hello = { phone: this.#id, at: this.#greetedAt };
    if (searching && this.#everyone) {
      const search = { ...hello, topic: this.#seat.topic, revoked: this.#kept.revoked };
      this.#connection.send(this.#everyone, "search", search);
    }
    this.#connection.send(this.#seat, "hello", { ...this.#shown, ...hello });
  }

  /** @param {Channel} everyone */
  #followHost(everyone) {
    if (everyone.topic === this.#everyone?.topic) return;
    if (this.#everyone) {
      for (const kind of ["host", "unknown"]) this.#connection.ignore(this.#everyone, kind);
    }
    this.#everyone = this.#kept.host = everyone;
    this.#listen(everyone, "host", ({ run, gone }) => {
      if (gone && run === this.#beat?.run) this.#beat = undefined;
      // Greet even after a will, which can arrive late from a host that is already back. Any player
      // can send this message, so it causes one hello a second at most.
      if (this.#called) this.#calledAgain = true;
      else this.#greet(true);
      this.#called = true;
    });
    this.#listen(everyone, "unknown", (answer) => {
      if (this.#answersMe(answer)) this.#told = { state: "unknown", at: answer.at };
    });
  }

  /** @param {Message} answer */
  #answersMe({ phone, at }) {
    return phone === this.#id && at >= Math.max(this.#askingSince, this.#beat?.at ?? 0);
  }

  /** @param {Message} beat */
  #hearBeat(beat) {
    if (!this.#answersMe(beat)) return;
    const { run, number, at, behind } = beat;
    this.#otherVersion = undefined;
    this.#told = behind ? { state: "behind", at } : undefined;
    if (!behind) this.#beat = { run, number, at };
  }

  /**
   * Takes a newer view from the host of the last one. Another host must first send a beat, which
   * it does only if its copy has all that this phone has seen, or its GM has agreed.
   * @param {Message} message
   */
  #hearView({ run, number, mark, host, revoked, view }) {
    const kept = this.#kept;
    const newer = run === kept.run ? number > (kept.number ?? 0) : run === this.#beat?.run;
    this.#otherVersion = undefined;
    this.#followHost(host);
    kept.revoked = [...new Set([...revoked, ...(kept.revoked ?? [])])].slice(0, MOST_REVOCATIONS);
    if (newer || !kept.mark) {
      const asOf = Math.max(this.#asOf, Math.min(number, Date.now()));
      Object.assign(kept, { run, number, mark, asOf, sent: view ?? { tooLarge: true } });
    }
    if (this.state !== "live") this.#greet();
  }

  /** @param {Message} reply */
  #hearReply({ to = [], ended }) {
    if (ended === "revoked") {
      this.#revoked = true;
      this.#connection.end();
    } else if (ended) {
      this.#beat = undefined;
      this.#told = { state: "closed", at: Date.now() };
    }
    for (const { attempt, refusal } of to) {
      const answer = this.#kept.outbox.find((one) => one.attempt === attempt);
      if (!answer) continue;
      this.#kept.outbox = this.#kept.outbox.filter((one) => one !== answer);
      if (!this.#kept.outbox.length) this.sendAnswers();
      if (refusal) this.#page.refused(answer.id, refusal);
    }
  }
}

/** @param {number} time */
const isRecent = (time) => Math.abs(Date.now() - time) < VOUCHED_MS;
