// Carries a campaign from one device to another, through the relay. Nothing is retained. The code
// opens a channel on which the two only swap public keys. The campaign travels on a channel made
// from those, so a code that is read later opens nothing. The receiver asks for each piece in turn,
// and asks again if it does not come.
import { Connection } from "./connection.js";
import { privateChannel, publicKeyOf } from "./joining_keys.js";
import { channelOf, digestOf, randomKey } from "./sealing.js";
import { everySecond } from "./ticker.js";
import { keepAwake } from "./wake_lock.js";

/** @import { Relay } from "./connection.js" */
/** @import { Channel } from "./sealing.js" */
/** @typedef {{code: string, relay: Relay | null, ends: number}} Offer `ends` is in seconds */
/** @typedef {{stage: "waiting" | "moving" | "over", said: string, fraction?: number}} Report */
/** @typedef {{signal: AbortSignal, onReport: (report: Report) => void}} Screen */

const PIECE = 48_000; // characters
const MOST_PIECES = 1400; // a little over the largest backup
const ASK_AGAIN_MS = 3000;
const DOUBT_MS = 8000;
const STALL_MS = 60_000;
const TROUBLE = {
  connecting: "Reaching the relay…",
  lost: "The relay cannot be reached. The app keeps trying, and a backup file works without it.",
  refused: "The relay refuses this user and password.",
  blocked: "The relay will not pass on this app’s messages.",
};

/** What the two ends have in common: the connection, the keys, the time limits and the report. */
class End {
  secret = randomKey();
  /** @type {Channel | undefined} */
  channel; // once the other end is known
  heardAt = Date.now();
  #finished = new AbortController();
  #onReport;

  /**
   * @param {Offer} offer
   * @param {Screen} screen
   * @param {() => void} onTick while connected, every second and on connecting
   */
  constructor({ code, relay, ends }, { signal, onReport }, onTick) {
    this.#onReport = onReport;
    this.door = channelOf(digestOf(`witsend transfer ${code}`));
    this.ends = ends * 1000;
    const tick = () => {
      const { state } = this.connection;
      if (this.channel && Date.now() - this.heardAt > STALL_MS) {
        this.finish("The transfer broke off. Nothing was changed. Try again with a new code.");
      } else if (!this.channel && Date.now() > this.ends) {
        this.finish("This code has run out. Nothing was changed.");
      } else if (state === "connected") onTick();
      else if (!this.channel) this.report("waiting", TROUBLE[state]);
    };
    this.connection = new Connection({ relay, largest: 8 * PIECE, onState: tick });
    const stops = [everySecond(tick), keepAwake(), () => this.connection.end()];
    for (const stop of stops) this.#finished.signal.addEventListener("abort", stop);
    signal.addEventListener("abort", () => this.#finished.abort());
  }

  /**
   * Returns the channel to whoever has this public key, unless the key is malformed.
   * @param {unknown} key
   */
  meet(key) {
    try {
      this.channel = privateChannel(this.secret, String(key));
      this.heardAt = Date.now();
      return this.channel;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {Report["stage"]} stage
   * @param {string} said
   */
  report(stage, said, fraction = 0) {
    if (!this.#finished.signal.aborted) this.#onReport({ stage, said, fraction });
  }

  /** @param {string} said */
  finish(said) {
    this.report("over", said);
    this.#finished.abort();
  }
}

/**
 * Offers a campaign to the first device that brings the code.
 * @param {Offer} offer
 * @param {() => Promise<string | undefined>} campaign its backup's text, which uses up the code
 * @param {Screen} screen
 */
export function send(offer, campaign, screen) {
  const end = new End(offer, screen, () => {
    if (!end.channel) end.report("waiting", "Waiting for the other device. Keep this screen open.");
  });
  const { connection, door } = end;
  let receiver = "";

  /** @param {Channel} channel */
  function serve(channel) {
    const whole = campaign();
    connection.listen(channel, "want", async (want) => {
      const text = await whole;
      if (!text) return end.finish("The campaign could not be sent. Try again with a new code.");
      if (!Number.isInteger(want?.index)) return;
      const [index, count] = [Number(want?.index), Math.ceil(text.length / PIECE)];
      end.heardAt = Date.now();
      if (index >= count) return end.finish("It has arrived. Go on at the other device.");
      end.report("moving", "Sending…", index / count);
      const piece = text.slice(index * PIECE, (index + 1) * PIECE);
      connection.send(channel, "piece", { index, count, piece });
    });
  }

  connection.listen(door, "ask", (ask) => {
    const channel = !receiver && Date.now() <= end.ends && end.meet(ask?.key);
    if (channel) {
      receiver = ask?.key;
      serve(channel);
    }
    if (receiver && ask?.key === receiver) {
      connection.send(door, "offer", { to: receiver, key: publicKeyOf(end.secret) });
    }
  });
}

/**
 * Resolves to the backup's text once all of it is here, and otherwise never.
 * @param {Offer} offer
 * @param {Screen} screen
 * @returns {Promise<string>}
 */
export function receive(offer, screen) {
  /** @type {string[]} */
  const pieces = [];
  let askedAt = 0;
  const end = new End(offer, screen, () => {
    if (Date.now() - askedAt >= ASK_AGAIN_MS) ask();
    if (end.channel) return;
    const doubt = "No answer yet. Is the code right, and still showing there? It works only once.";
    end.report(
      "waiting",
      Date.now() - end.heardAt > DOUBT_MS ? doubt : "Looking for the other device…",
    );
  });
  const { connection, door } = end;
  const key = publicKeyOf(end.secret);

  function ask() {
    askedAt = Date.now();
    if (end.channel) return connection.send(end.channel, "want", { index: pieces.length });
    return connection.send(door, "ask", { key });
  }

  return new Promise((resolve) => {
    connection.listen(door, "offer", (answer) => {
      const channel = !end.channel && answer?.to === key && end.meet(answer.key);
      if (!channel) return;
      connection.listen(channel, "piece", async (message) => {
        if (message?.index !== pieces.length || !(message.count <= MOST_PIECES)) return;
        pieces.push(String(message.piece));
        end.heardAt = Date.now();
        end.report("moving", "Receiving…", pieces.length / message.count);
        await ask(); // asking beyond the last piece tells the sender that all have come
        if (message.index + 1 < message.count) return;
        end.finish("It has arrived.");
        resolve(pieces.join(""));
      });
      ask();
    });
  });
}
