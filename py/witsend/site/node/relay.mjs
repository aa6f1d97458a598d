// An MQTT broker behind a WebSocket server on loopback. It prints where it listens, and runs until
// its input is closed, so that it never outlives whatever started it.
import { createRequire } from "node:module";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const LARGEST_PACKET = 1_100_000; // a little over the largest view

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

const broker = await Aedes.createBroker();
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: LARGEST_PACKET });
server.on("connection", (socket, request) => broker.handle(createWebSocketStream(socket), request));
server.on("listening", () => {
  console.log(JSON.stringify({ port: server.address().port, address: networkAddress() }));
});
process.stdin.on("end", () => process.exit()).resume();
