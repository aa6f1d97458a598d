// The tests' own MQTT client. It takes a request on each line, and answers each on a line.
import { createInterface } from "node:readline";
import mqtt from "mqtt";
import { randomHex, seal, topicOf, unseal } from "../../static/js/live/sealing.js";

const MARK = topicOf({ topic: randomHex(12) }, "mark");
const client = await mqtt.connectAsync(process.argv[2], { reconnectPeriod: 0 });
const heard = [];
client.on("message", (topic, payload) => heard.push([topic, payload]));
await client.subscribeAsync([MARK, ...process.argv.slice(3)], { qos: 1 });
console.log("ready");

function roundTrip() {
  return new Promise((resolve) => {
    const look = (topic) => topic === MARK && resolve(client.off("message", look));
    client.on("message", look).publish(MARK, "", { qos: 1 });
  });
}

/** Resolves once a round trip brings nothing else. One alone can overtake retained messages. */
async function caughtUp() {
  const before = heard.length;
  await roundTrip();
  await roundTrip();
  if (heard.length > before + 2) await caughtUp();
}

async function answer({ topic, sealed, hex, times, retain, open }) {
  if (topic) {
    const payload = () =>
      sealed
        ? Buffer.from(seal(sealed.channel, sealed.kind, sealed.message))
        : Buffer.from(hex, "hex");
    const send = () => client.publishAsync(topic, payload(), { qos: 1, retain });
    await Promise.all(Array.from({ length: times }, send));
    return null;
  }
  await caughtUp();
  const all = heard.filter(([where]) => where !== MARK);
  if (!open) return all.map(([where, payload]) => [where, payload.toString("hex")]);
  return all
    .filter(([where]) => where === topicOf(open.channel, open.kind))
    .map(([, payload]) => unseal(open.channel, open.kind, payload))
    .filter(Boolean);
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(JSON.parse(line))));
}
process.exit();
