// One MQTT 3.1.1 session over a WebSocket, on MQTT.js's packet codec. It never reconnects and never
// sends a packet twice, so a message that is out of date cannot arrive on a later connection.
import { Buffer } from "buffer";
import { generate, parser, writeToStream } from "mqtt-packet";

export const KEEPALIVE_S = 30;
const BAD_LOGIN = [4, 5]; // CONNACK's return codes
const SUBSCRIPTION_REFUSED = 0x80;

writeToStream.cacheNumbers = false; // the cache is 65,536 buffers

/**
 * @typedef {object} Session
 * @property {string} clientId
 * @property {string} [username]
 * @property {string} [password]
 * @property {{topic: string, payload: Uint8Array}} [will]
 * @property {() => void} onConnect
 * @property {(topic: string, payload: Uint8Array) => void} onMessage
 * @property {(why: "lost" | "refused") => void} onClose
 */

export class MqttClient {
  /** When the broker last sent anything. */
  lastHeard = Date.now();
  #socket;
  #session;
  #lastId = 0;
  #closed = false;
  /** @type {Map<number, (accepted: boolean) => void>} by message id */
  #awaited = new Map();

  /**
   * Throws if the browser forbids the address.
   * @param {string} address
   * @param {Session} session
   */
  constructor(address, session) {
    this.#session = session;
    const packets = parser()
      .on("packet", (packet) => this.#closed || this.#receive(packet))
      .on("error", () => this.#fail("lost"));
    this.#socket = new WebSocket(address, "mqtt");
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#logIn();
    this.#socket.onclose = () => this.#fail("lost");
    this.#socket.onmessage = ({ data }) => {
      this.lastHeard = Date.now();
      packets.parse(Buffer.from(data));
    };
  }

  /**
   * Resolves to whether the broker took the message.
   * @param {string} topic
   * @param {Uint8Array} payload
   * @param {boolean} retain
   */
  publish(topic, payload, retain) {
    const bytes = Buffer.from(payload);
    return this.#request({ cmd: "publish", topic, payload: bytes, qos: 1, retain, dup: false });
  }

  /**
   * Resolves to whether the broker granted them all.
   * @param {string[]} topics
   */
  subscribe(topics) {
    const subscriptions = topics.map((topic) => ({ topic, qos: /** @type {const} */ (1) }));
    return this.#request({ cmd: "subscribe", subscriptions });
  }

  /** @param {string} topic */
  unsubscribe(topic) {
    return this.#request({ cmd: "unsubscribe", unsubscriptions: [topic] });
  }

  ping() {
    this.#write({ cmd: "pingreq" });
  }

  /** Hangs up. With `abruptly`, the broker publishes the will. */
  close({ abruptly = false } = {}) {
    if (!abruptly) this.#write({ cmd: "disconnect" });
    this.#closed = true;
    this.#socket.close();
    for (const settle of this.#awaited.values()) settle(false);
    this.#awaited.clear();
  }

  #logIn() {
    const { clientId, username, password, will } = this.#session;
    this.#write({
      cmd: "connect",
      clientId,
      keepalive: KEEPALIVE_S,
      clean: true,
      // MQTT allows a password only after a user, which may be empty.
      username: username || (password ? "" : undefined),
      password: password ? Buffer.from(password) : undefined,
      will: will && { topic: will.topic, payload: Buffer.from(will.payload), qos: 1 },
    });
  }

  /** @param {import("mqtt-packet").Packet} packet */
  #receive(packet) {
    if (packet.cmd === "connack") {
      if (!packet.returnCode) this.#session.onConnect();
      else this.#fail(BAD_LOGIN.includes(packet.returnCode) ? "refused" : "lost");
    } else if (packet.cmd === "publish") {
      if (packet.qos) this.#write({ cmd: "puback", messageId: packet.messageId });
      this.#session.onMessage(packet.topic, /** @type {Uint8Array} */ (packet.payload));
    } else if (packet.messageId) {
      const granted = /** @type {number[]} */ (packet.cmd === "suback" ? packet.granted : []);
      this.#awaited.get(packet.messageId)?.(!granted.includes(SUBSCRIPTION_REFUSED));
      this.#awaited.delete(packet.messageId);
    }
  }

  /**
   * Sends a packet that the broker acknowledges.
   * @param {import("mqtt-packet").Packet} packet
   * @returns {Promise<boolean>}
   */
  #request(packet) {
    this.#lastId = (this.#lastId % 0xffff) + 1;
    const messageId = this.#lastId;
    return new Promise((settle) => {
      if (this.#write({ ...packet, messageId })) this.#awaited.set(messageId, settle);
      else settle(false);
    });
  }

  /** @param {import("mqtt-packet").Packet} packet */
  #write(packet) {
    const open = this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(/** @type {Uint8Array<ArrayBuffer>} */ (generate(packet)));
    return open;
  }

  /** @param {"lost" | "refused"} why */
  #fail(why) {
    if (this.#closed) return;
    this.close({ abruptly: true });
    this.#session.onClose(why);
  }
}
