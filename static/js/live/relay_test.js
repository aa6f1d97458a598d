// Test the relay: one round trip of the kind that a table makes, and a verdict in plain words.
import { Connection, LARGEST_VIEW } from "./connection.js";
import { channelOf, randomKey } from "./sealing.js";

const PATIENCE_MS = 10_000;
const VIEW_SIZED = "x".repeat(50_000);
const FAULTS = {
  lost: "The relay cannot be reached from this device. Check its address and your signal.",
  refused: "The relay answers, but refuses this user and password.",
  blocked: "The relay lets this device in, but will not pass on messages under witsend/.",
  forgetful: "The relay passes small messages, but did not keep one of the size that players get.",
};

/**
 * @param {import("./connection.js").Relay | null} relay
 * @returns {Promise<{works: boolean, text: string}>}
 */
export function testRelay(relay) {
  const channel = channelOf(randomKey());
  return new Promise((resolve) => {
    const connection = new Connection({ relay, largest: LARGEST_VIEW, onState });

    /** @param {string} text */
    async function finish(text, works = false) {
      resolve({ works, text });
      await connection.clear(channel, "test");
      connection.end();
    }

    async function onState() {
      const { state } = connection;
      if (state === "connecting") return;
      if (state !== "connected") return finish(FAULTS[state]);
      const began = performance.now();
      setTimeout(finish, PATIENCE_MS, FAULTS.forgetful);
      await connection.send(channel, "test", { padding: VIEW_SIZED }, { retain: true });
      connection.listen(channel, "test", (message) => {
        const took = Math.ceil(performance.now() - began);
        if (message) finish(`The relay works. A message went there and back in ${took} ms.`, true);
      });
    }
  });
}
