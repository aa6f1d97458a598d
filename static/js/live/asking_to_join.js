// A player's end of joining. It knocks until the door answers, on a channel that only they share.
import { Connection, LARGEST_VIEW } from "./connection.js";
import { doorChannel, privateChannel, publicKeyOf } from "./joining_keys.js";
import { randomKey, sealAsText, VERSION } from "./sealing.js";
import { everySecond } from "./ticker.js";

/** @import { Relay } from "./connection.js" */
/** @import { Menu, Verdict, Wish } from "./protocol.js" */
/** @import { Message } from "./sealing.js" */
/** @import { State } from "./standing.js" */

const KNOCK_MS = 3000;
const SILENCE_MS = 8000;

export class Asking {
  /** @type {Menu | undefined} */
  menu;
  /** Tells the GM which phone this is. */
  number = 0;
  /** @type {Wish | undefined} until the GM has answered it */
  wish;
  /** @type {Verdict | undefined} */
  verdict;
  #publicKey;
  #door;
  #private;
  #connection;
  #onChange;
  #turn = 0;
  #knockedAt = 0;
  #heardAt = Date.now();
  #otherVersion = false;

  /**
   * Throws if the code is not a public key.
   * @param {string} code
   * @param {Partial<Relay>} relay
   * @param {() => void} onChange
   */
  constructor(code, relay, onChange) {
    const secret = randomKey();
    this.#publicKey = publicKeyOf(secret);
    this.#private = privateChannel(secret, code);
    this.#door = doorChannel(code);
    this.#onChange = onChange;
    const onState = () => {
      this.#heardAt = Date.now();
      this.#knock();
    };
    this.#connection = new Connection({ relay, largest: LARGEST_VIEW, onState });
    this.#connection.listen(this.#private, "door", (message) => message && this.#hear(message));
    everySecond(() => Math.abs(Date.now() - this.#knockedAt) >= KNOCK_MS && this.#knock());
  }

  /** @returns {State} */
  get state() {
    const link = this.#connection.state;
    if (this.verdict?.closed) return "codeEnded";
    if (link !== "connected") return link;
    if (this.#otherVersion) return "unreadable";
    if (Date.now() - this.#heardAt > SILENCE_MS) return "noAnswer";
    return this.menu ? "live" : "connecting";
  }

  /**
   * Asks the GM for something, or with no wish, stops asking.
   * @param {Wish} [wish]
   */
  ask(wish) {
    this.#turn += 1;
    this.wish = wish;
    this.verdict = undefined;
    this.#knock();
  }

  #knock() {
    this.#knockedAt = Date.now();
    const sealed = sealAsText(this.#private, "ask", {
      turn: this.#turn,
      wish: JSON.stringify(this.wish),
    });
    this.#connection.send(this.#door, "knock", { from: this.#publicKey, sealed });
    this.#onChange();
  }

  /** @param {Message} message */
  #hear({ version, menu, number, turn, verdict }) {
    this.#heardAt = Date.now();
    this.#otherVersion = version !== VERSION;
    if (!this.#otherVersion) Object.assign(this, { menu, number });
    if (verdict && turn === this.#turn) Object.assign(this, { verdict, wish: undefined });
    this.#onChange();
  }
}
