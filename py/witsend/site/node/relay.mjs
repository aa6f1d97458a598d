// An MQTT broker behind a WebSocket server on loopback. It prints where it listens, and runs until
// its input is closed, so that it never outlives whatever started it.
import { createRequire } from "node:module";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const LARGEST_PACKET = 1_100_000; // a little over the largest view
const MOST_RETAINED = 500;
const MOST_RETAINED_BYTES = 16_000_000;
const OURS = /^witsend\/[0-9a-f]{24}\/[a-z0-9-]{1,24}$/; // and so no wildcards

const require = createRequire(join(process.cwd(), "package.json"));
const { Aedes } = await import(pathToFileURL(require.resolve("aedes")));
const { WebSocketServer, createWebSocketStream } = require("ws");

/** This computer's address on the home network, which most often starts with 192.168. */
function networkAddress() {
  const addresses = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
  return addresses.find((address) => address.startsWith("192.168.")) ?? addresses[0] ?? "";
}

/** The size of each retained message by topic, least recently written first. */
const retained = new Map();

/** Counts a message that is to be retained, and has the broker forget the oldest to make room. */
function makeRoom({ topic, payload }) {
  retained.delete(topic);
  if (payload.length) retained.set(topic, payload.length);
  let bytes = [...retained.values()].reduce((sum, size) => sum + size, 0);
  for (const [oldest, size] of retained) {
    if (retained.size <= MOST_RETAINED && bytes <= MOST_RETAINED_BYTES) break;
    retained.delete(oldest);
    bytes -= size;
    broker.persistence.storeRetained({ topic: oldest, payload: "" });
  }
}

const broker = await Aedes.createBroker({
  // A session that is not clean would have the broker queue messages without limit.
  preConnect: (_client, packet, done) => done(null, packet.clean),
  authorizeSubscribe: (_client, asked, done) => done(null, OURS.test(asked.topic) ? asked : null),
  authorizePublish(_client, packet, done) {
    if (!OURS.test(packet.topic)) return done(new Error("That is not a topic of Wits' End."));
    if (packet.retain) makeRoom(packet);
    done(null);
  },
});
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: LARGEST_PACKET });
server.on("connection", (socket, request) => broker.handle(createWebSocketStream(socket), request));
server.on("listening", () => {
  console.log(JSON.stringify({ port: server.address().port, address: networkAddress() }));
});
process.stdin.on("end", () => process.exit()).resume();
