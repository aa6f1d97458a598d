// A connection to the relay that carries sealed messages, and reconnects by itself.
import { one } from "../dom.js";
import { KEEPALIVE_S, MqttClient } from "./mqtt_client.js";
import { randomHex, seal, topicOf, unseal } from "./sealing.js";
import { everySecond } from "./ticker.js";

/** @import { Channel, Message } from "./sealing.js" */
/** @typedef {{url: string, user?: string, password?: string}} Relay */
/**
 * "refused" is a wrong user or password. "blocked" is a relay that lets us log in, but refuses a
 * subscription or passes nothing on.
 * @typedef {"connecting" | "connected" | "lost" | "refused" | "blocked"} Link
 */
/**
 * @typedef {object} Options
 * @property {Partial<Relay> | null} [relay] the GM's own, if any
 * @property {[Channel, string, object]} [will] what the relay sends for us once we are gone
 * @property {number} largest in bytes. A larger message is dropped unread
 * @property {() => void} onState follows each change of `state`
 */

export const LARGEST_VIEW = 1_000_000;
/** How long a hello, or the beat that answers it, stays valid. It allows for one being lost. */
export const VOUCHED_MS = 25_000;
const RETRY_MS = [500, 1000, 2000, 4000, 8000, 15_000];
const STEADY_MS = 10_000; // a connection that lasts this long starts the retries afresh
const CONNECT_MS = 10_000;
const PING_MS = (KEEPALIVE_S * 1000) / 3;
const SILENCE_MS = 2.5 * PING_MS;
const SLEEP_MS = 5000; // after this long without a tick, the socket may be dead and not know it

/**
 * The relay's address. Without one of the GM's own it is the site's, which may be relative.
 * @param {Options["relay"]} relay
 */
function addressOf(relay) {
  const url = relay?.url || String(one("meta[name=relay]").getAttribute("content"));
  return new URL(url, location.href).href.replace(/^http/, "ws");
}

export class Connection {
  /**
   * It is "connected" once a message of its own has come back. By then the relay has granted
   * every subscription, and has sent what it retains for the first. Others may still be coming.
   * @type {Link}
   */
  state = "connecting";
  /** @type {MqttClient | undefined} */
  #client;
  #id = `we${randomHex(8)}`;
  #echo = { key: randomHex(32), topic: randomHex(12) };
  /** @type {Map<string, {channel: Channel, kind: string, callback: (message: any) => void}>} */
  #listening = new Map(); // by topic
  #options;
  #loggedIn = false;
  #failures = 0;
  #triedAt = 0;
  #retryAt = 0;
  #pingedAt = 0;
  #tickedAt = Date.now();
  #ended = new AbortController();

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.listen(this.#echo, "echo", () => this.#become("connected"));
    const { signal } = this.#ended;
    signal.onabort = everySecond(() => this.#tick());
    addEventListener("online", () => this.#try(), { signal });
    this.#try();
  }

  get connected() {
    return this.state === "connected";
  }

  /**
   * Calls back with each message that can be unsealed, and with null when the topic is cleared.
   * @param {Channel} channel
   * @param {string} kind
   * @param {(message: Message | null) => void} callback
   */
  listen(channel, kind, callback) {
    const topic = topicOf(channel, kind);
    this.#listening.set(topic, { channel, kind, callback });
    if (this.#loggedIn) this.#subscribe([topic]);
  }

  /**
   * @param {Channel} channel
   * @param {string} kind
   */
  ignore(channel, kind) {
    const topic = topicOf(channel, kind);
    if (this.#listening.delete(topic) && this.#loggedIn) this.#client?.unsubscribe(topic);
  }

  /**
   * Resolves to whether the relay took the message. Nothing is queued while out of touch, so
   * send afresh on connecting.
   * @param {Channel} channel
   * @param {string} kind
   * @param {object} message
   */
  send(channel, kind, message, { retain = false } = {}) {
    return this.#publish(topicOf(channel, kind), seal(channel, kind, message), retain);
  }

  /**
   * Has the relay forget the message that it retains.
   * @param {Channel} channel
   * @param {string} kind
   */
  clear(channel, kind) {
    return this.#publish(topicOf(channel, kind), new Uint8Array(), true);
  }

  /** Hangs up for good. With `abruptly`, the relay sends the will. */
  end({ abruptly = false } = {}) {
    this.#ended.abort();
    this.#hangUp(abruptly);
    this.state = "lost";
  }

  /** Starts again with a new client. */
  #try() {
    const { relay, will } = this.#options;
    this.#hangUp(true);
    this.#triedAt = this.#pingedAt = Date.now();
    try {
      this.#client = new MqttClient(addressOf(relay), {
        clientId: this.#id,
        username: relay?.user,
        password: relay?.password,
        will: will && { topic: topicOf(will[0], will[1]), payload: seal(...will) },
        onConnect: () => this.#start(),
        onMessage: (topic, sealed) => this.#receive(topic, sealed),
        onClose: (why) => this.#fail(why),
      });
    } catch {
      // The browser forbids this address, as it does ws: on a page that came by https:.
      queueMicrotask(() => this.#fail("lost"));
    }
    if (this.connected) this.#become("connecting");
  }

  async #start() {
    this.#loggedIn = true;
    if (await this.#subscribe([...this.#listening.keys()])) {
      this.#client?.publish(topicOf(this.#echo, "echo"), seal(this.#echo, "echo", {}), false);
    }
  }

  /** @param {string[]} topics */
  async #subscribe(topics) {
    const client = this.#client;
    const granted = await client?.subscribe(topics);
    if (!granted && client === this.#client) this.#fail("blocked");
    return granted;
  }

  #tick() {
    const now = Date.now();
    const slept = now - this.#tickedAt > SLEEP_MS;
    this.#tickedAt = now;
    if (slept || (!this.#client && now >= this.#retryAt)) this.#try();
    else if (!this.#client) return;
    else if (!this.connected) {
      if (now - this.#client.lastHeard > CONNECT_MS)
        this.#fail(this.#loggedIn ? "blocked" : "lost");
    } else if (now - this.#client.lastHeard > SILENCE_MS) this.#fail("lost");
    else if (now - this.#pingedAt >= PING_MS) {
      this.#pingedAt = now;
      this.#client.ping();
    }
  }

  /** @param {Link} why */
  #fail(why) {
    if (this.#ended.signal.aborted) return;
    this.#hangUp(true);
    if (this.connected && Date.now() - this.#triedAt > STEADY_MS) this.#failures = 0;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retryAt = Date.now() + wait * (0.75 + Math.random() / 4); // phones do not retry in step
    this.#become(why);
  }

  /**
   * @param {string} topic
   * @param {Uint8Array} payload
   * @param {boolean} retain
   */
  async #publish(topic, payload, retain) {
    return this.connected && Boolean(await this.#client?.publish(topic, payload, retain));
  }

  /**
   * @param {string} topic
   * @param {Uint8Array} sealed
   */
  #receive(topic, sealed) {
    const listener = this.#listening.get(topic);
    if (!listener || sealed.length > this.#options.largest) return;
    const message = sealed.length ? unseal(listener.channel, listener.kind, sealed) : null;
    if (message !== undefined) listener.callback(message);
  }

  /** @param {Link} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#options.onState();
  }

  /** @param {boolean} abruptly */
  #hangUp(abruptly) {
    this.#client?.close({ abruptly });
    this.#client = undefined;
    this.#loggedIn = false;
  }
}
