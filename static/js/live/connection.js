// A connection to the relay that comes back by itself, and carries only sealed messages.
import mqtt from "mqtt";
import { seal, topicOf, unseal } from "./sealing.js";

export const LARGEST_VIEW = 1_000_000;
const RETRY_MS = 2000;
const KEEPALIVE_S = 20;
const SLEEP_MS = 5000; // after this long without a tick, the socket may be dead and not know it

const timers = new Set();
const timerVariant = {
  set(run, every) {
    const timer = { run, every, last: Date.now() };
    timers.add(timer);
    return timer;
  },
  clear: (timer) => timers.delete(timer),
};
const connections = new Set();
let lastTick;

new Worker(new URL("ticks.js", import.meta.url)).onmessage = () => {
  const now = Date.now();
  if (now - lastTick > SLEEP_MS) for (const connection of connections) connection.renew();
  lastTick = now;
  for (const timer of [...timers].filter(({ last, every }) => now - last >= every)) {
    timer.last = now;
    timer.run();
  }
};
addEventListener("online", () => {
  for (const connection of connections) connection.renew();
});

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The relay's address. Without one of the GM's own it is the site's, which may be relative. */
function addressOf(relay) {
  const url = relay?.url || document.querySelector("meta[name=relay]").content;
  return new URL(url, location.href).href.replace(/^http/, "ws");
}

export class Connection {
  /** "connecting", "connected", "lost", or "refused" for a wrong user or password. */
  state = "connecting";
  /** When the relay was last heard from. */
  lastHeard = 0;
  #client;
  #id = `we${randomId()}`;
  #listening = new Map(); // by topic
  #options;

  /**
   * `will` is [channel, kind, message]: what the relay says for us once we are gone. Without a
   * message, it clears the topic. `onState()` follows each change of `state`.
   */
  constructor({ relay, will, largest, onState }) {
    this.#options = { relay, will, largest, onState };
    connections.add(this);
    this.renew();
  }

  get connected() {
    return this.state === "connected";
  }

  /** Starts again on a new socket. */
  renew() {
    const { relay, will } = this.#options;
    this.#drop(true);
    if (this.connected) this.#become("connecting");
    const [channel, kind, message] = will;
    const payload = message ? seal(channel, kind, message) : "";
    try {
      this.#client = mqtt.connect(addressOf(relay), {
        clientId: this.#id,
        username: relay?.user || undefined,
        password: relay?.password || undefined,
        will: { topic: topicOf(channel, kind), payload, qos: 1, retain: !message },
        keepalive: KEEPALIVE_S,
        timerVariant,
        connectTimeout: 8000,
        reconnectPeriod: RETRY_MS,
        reconnectOnConnackError: true,
        resubscribe: false,
      });
    } catch {
      // The browser forbids this address, as it does ws: on a page that came by https:.
      return queueMicrotask(() => this.#become("lost"));
    }
    this.#client
      .on("connect", () => {
        this.#subscribe([...this.#listening.keys()]);
        this.#become("connected");
      })
      .on("close", () => this.state === "refused" || this.#become("lost"))
      .on("error", ({ code }) => this.#become(code === 4 || code === 5 ? "refused" : "lost"))
      .on("packetreceive", () => {
        this.lastHeard = Date.now();
      })
      .on("message", (topic, sealed) => this.#receive(topic, sealed));
  }

  /** Calls back with each message that opens, and with null when the topic is cleared. */
  listen(channel, kind, callback) {
    const topic = topicOf(channel, kind);
    this.#listening.set(topic, { channel, kind, callback });
    if (this.connected) this.#subscribe([topic]);
  }

  ignore(channel, kind) {
    const topic = topicOf(channel, kind);
    if (this.#listening.delete(topic) && this.connected) this.#client.unsubscribe(topic);
  }

  /** Sends a message. Nothing waits while out of touch: each side sends afresh on connecting. */
  send(channel, kind, message, { retain = false } = {}) {
    return this.#publish(topicOf(channel, kind), seal(channel, kind, message), retain);
  }

  /** Has the relay forget the message that it keeps. */
  clear(channel, kind) {
    return this.#publish(topicOf(channel, kind), "", true);
  }

  /** Hangs up for good. With `abruptly`, the relay carries out the will. */
  end({ abruptly = false } = {}) {
    connections.delete(this);
    this.#drop(abruptly || !this.connected);
    this.state = "lost";
  }

  /** Resolves to whether the relay took it. */
  async #publish(topic, payload, retain) {
    if (!this.connected) return false;
    return new Promise((resolve) => {
      this.#client.publish(topic, payload, { qos: 1, retain }, (error) => resolve(!error));
    });
  }

  #subscribe(topics) {
    if (topics.length) this.#client.subscribe(topics, { qos: 1 });
  }

  #receive(topic, sealed) {
    const listener = this.#listening.get(topic);
    if (!listener || sealed.length > this.#options.largest) return;
    const message = sealed.length ? unseal(listener.channel, listener.kind, sealed) : null;
    if (message !== undefined) listener.callback(message);
  }

  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#options.onState();
  }

  #drop(abruptly) {
    const client = this.#client;
    this.#client = undefined;
    for (const event of ["connect", "close", "error", "message"]) client?.removeAllListeners(event);
    client?.on("error", () => {}).end(abruptly);
  }
}
