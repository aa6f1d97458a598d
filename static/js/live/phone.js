// A player's end of the table. `seats.js` lists the kinds of message.
import { Connection, LARGEST_VIEW, randomId } from "./connection.js";
import { VERSION } from "./sealing.js";

const PATIENCE_MS = 2500; // for the relay to hand over what it keeps
const RESEND_MS = 2000;

export class Phone {
  #seat;
  #kept;
  #page;
  #connection;
  #id = randomId();
  #host; // the channel on which the GM's app says that it is there
  #hostIsThere = false;
  #fresh = false; // a view has come over this connection
  #patient = true;
  #patience;
  #ended = "";
  #otherVersion = "";

  /**
   * `kept` is changed in place: its `number`, `sent`, `asOf`, `host` and `outbox`. `page.changed()`
   * follows every change, and `page.refused(id, text)` an answer that did nothing.
   */
  constructor(seat, kept, page) {
    [this.#seat, this.#kept, this.#page] = [seat, kept, page];
    this.#connection = new Connection({
      relay: seat.relay,
      will: [seat, "hello", { phone: this.#id, gone: true }],
      largest: LARGEST_VIEW,
      onState: () => this.#changeState(),
    });
    this.#connection.listen(seat, "view", (message) => message && this.#hearView(message));
    this.#connection.listen(seat, "reply", (message) => message && this.#hearReply(message));
    if (kept.host) this.#followHost(kept.host);
    setInterval(() => this.#hostIsThere && kept.outbox.length && this.sendAnswers(), RESEND_MS);
  }

  /** One of the states in `standing.js`. */
  get state() {
    if (this.#ended === "revoked") return "revoked";
    if (!this.#connection.connected) return this.#connection.state;
    if (this.#otherVersion) return this.#otherVersion;
    if (this.#hostIsThere && this.#fresh) return "live";
    return this.#ended || (this.#patient ? "connecting" : "away");
  }

  #changeState() {
    clearTimeout(this.#patience);
    this.noteTime();
    this.#hostIsThere = this.#fresh = false;
    this.#patient = true;
    if (this.#connection.connected) {
      this.#patience = setTimeout(() => this.#losePatience(), PATIENCE_MS);
      this.#greet();
    }
    this.#page.changed();
  }

  #losePatience() {
    this.#patient = false;
    this.#page.changed();
  }

  #greet() {
    const number = this.#kept.number ?? 0;
    this.#connection.send(this.#seat, "hello", { phone: this.#id, number, fresh: this.#fresh });
    if (this.#kept.outbox.length) this.sendAnswers();
  }

  /** Sends the outbox. An answer stays in it, and is sent again, until it has had a reply. */
  sendAnswers() {
    const answers = this.#kept.outbox;
    if (answers.length) this.#connection.send(this.#seat, "answer", { answers }, { retain: true });
    else this.#connection.clear(this.#seat, "answer");
  }

  #followHost(host) {
    if (host.topic === this.#host?.topic) return;
    if (this.#host) this.#connection.ignore(this.#host, "host");
    this.#host = this.#kept.host = host;
    this.#connection.listen(host, "host", (message) => {
      this.noteTime();
      this.#hostIsThere = Boolean(message);
      if (message) {
        this.#ended = "";
        this.#greet();
      } else this.#patient = false;
      this.#page.changed();
    });
  }

  #hearView({ version, number, sent, host, view }) {
    if (number < this.#kept.number) return;
    this.#otherVersion = version === VERSION ? "" : version > VERSION ? "older" : "newer";
    if (!this.#otherVersion) {
      const asOf = Math.max(this.#kept.asOf ?? 0, Math.min(sent, Date.now()));
      Object.assign(this.#kept, { number, sent: view ?? { tooLarge: true }, asOf });
      this.#fresh = true;
      this.#followHost(host);
    }
    this.#page.changed();
  }

  #hearReply({ version, to = [], ended }) {
    if (version !== VERSION) return;
    if (ended) {
      this.noteTime();
      this.#ended = ended;
      if (ended === "revoked") this.#connection.end();
    }
    for (const { attempt, refusal } of to) {
      const answer = this.#kept.outbox.find((one) => one.attempt === attempt);
      if (!answer) continue;
      this.#kept.outbox = this.#kept.outbox.filter((one) => one !== answer);
      if (!this.#kept.outbox.length) this.sendAnswers();
      if (refusal) this.#page.refused(answer.id, refusal);
    }
    this.#page.changed();
  }

  /** Records that the view was right until now, if the page is live. */
  noteTime() {
    if (this.#hostIsThere && this.#fresh) {
      this.#kept.asOf = Math.max(this.#kept.asOf, this.#connection.lastHeard);
    }
  }
}
