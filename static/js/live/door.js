// The GM's end of joining. It tells each asker what they can choose, and passes on the verdict.
import { doorChannel, privateChannel, publicKeyOf } from "./joining_keys.js";
import { rateLimit } from "./rate_limit.js";
import { unseal, VERSION } from "./sealing.js";

/** @import { Connection } from "./connection.js" */
/** @import { Channel, Message } from "./sealing.js" */
/**
 * @typedef {object} Caller
 * @property {Channel} channel
 * @property {number} number shown on their phone and to the GM, to tell two askers apart
 * @property {() => boolean} allows
 * @property {number} heardAt
 * @property {number} turn rises with each wish, so that an old knock cannot be played again
 * @property {string} [wish]
 * @property {object} [verdict]
 */

const MOST_CALLERS = 30;
const LONGEST_WISH = 8000;

export class Door {
  #code;
  #connection;
  #onChange;
  /** @type {Map<string, Caller>} by public key */
  #callers = new Map();
  #allowsAnother = rateLimit();
  /** @type {object | undefined} */
  #menu;

  /**
   * @param {Connection} connection
   * @param {string} secret
   * @param {() => void} onChange called when `report()` has something new
   */
  constructor(connection, secret, onChange) {
    this.secret = secret;
    this.#code = publicKeyOf(secret);
    this.#connection = connection;
    this.#onChange = onChange;
    connection.listen(doorChannel(this.#code), "knock", (knock) => knock && this.#hear(knock));
  }

  report() {
    const askers = [...this.#callers.values()].flatMap((caller) => {
      const { number, wish, verdict } = caller;
      return wish && !verdict ? [{ id: idOf(caller), number, wish }] : [];
    });
    return { code: this.#code, askers };
  }

  /**
   * @param {object | undefined} menu
   * @param {Record<string, object>} [verdicts] by asker's id
   */
  follow(menu, verdicts = {}) {
    const newMenu = menu && JSON.stringify(menu) !== JSON.stringify(this.#menu);
    if (newMenu) this.#menu = menu;
    for (const caller of this.#callers.values()) {
      const verdict = verdicts[idOf(caller)];
      caller.verdict ??= verdict;
      if (verdict || newMenu) this.#answer(caller);
    }
  }

  close() {
    this.#connection.ignore(doorChannel(this.#code), "knock");
    for (const caller of this.#callers.values()) {
      caller.verdict ??= { closed: true };
      this.#answer(caller);
    }
    this.#callers.clear();
  }

  /** @param {Message} knock */
  #hear({ from, sealed }) {
    const caller = this.#callers.get(from) ?? this.#meet(from);
    const asked = caller && unseal(caller.channel, "ask", sealed);
    if (!asked || !caller.allows()) return;
    if (asked.version === VERSION && Number.isSafeInteger(asked.turn) && asked.turn > caller.turn) {
      const wish = typeof asked.wish === "string" ? asked.wish.slice(0, LONGEST_WISH) : undefined;
      Object.assign(caller, { turn: asked.turn, wish, verdict: undefined });
      this.#callers.delete(from); // the GM's list is in the order of asking
      this.#keep(from, caller);
      this.#onChange();
    } else this.#keep(from, caller);
    this.#answer(caller);
  }

  /**
   * @param {string} publicKey
   * @returns {Caller | undefined}
   */
  #meet(publicKey) {
    if (!this.#allowsAnother()) return;
    const taken = [...this.#callers.values()].map(({ number }) => number);
    const free = Array.from({ length: 90 }, (_, n) => n + 10).filter((n) => !taken.includes(n));
    const number = free[crypto.getRandomValues(new Uint32Array(1))[0] % free.length];
    try {
      const channel = privateChannel(this.secret, publicKey);
      return { channel, number, allows: rateLimit(), heardAt: 0, turn: 0 };
    } catch {
      return undefined;
    }
  }

  /**
   * Remembers a caller, in place of the one that has been silent longest if there is no room.
   * @param {string} publicKey
   * @param {Caller} caller
   */
  #keep(publicKey, caller) {
    caller.heardAt = Date.now();
    if (this.#callers.set(publicKey, caller).size <= MOST_CALLERS) return;
    const [[oldest]] = [...this.#callers].sort(([, a], [, b]) => a.heardAt - b.heardAt);
    this.#callers.delete(oldest);
  }

  /** @param {Caller} caller */
  #answer({ channel, number, turn, verdict }) {
    if (!this.#menu) return;
    this.#connection.send(channel, "door", { menu: this.#menu, number, turn, verdict });
  }
}

/**
 * Names one wish of one caller, so that the GM lets in exactly what they were shown.
 * @param {Caller} caller
 */
const idOf = ({ channel, turn }) => `${channel.topic}-${turn}`;
