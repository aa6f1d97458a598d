// Seals and opens messages. A channel is a key and the topic that comes from it.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToUtf8, hexToBytes, managedNonce, utf8ToBytes } from "@noble/ciphers/utils.js";

/** Raised whenever a page of the last version could misread a message. */
export const VERSION = 1;

/** Where one kind of message travels. Each kind goes in one direction only. */
export const topicOf = (channel, kind) => `witsend/${channel.topic}/${kind}`;

// The topic is sealed in too, so a message opens for no other seat and in no other direction.
function cipher(channel, kind) {
  const bound = utf8ToBytes(topicOf(channel, kind));
  return managedNonce(xchacha20poly1305)(hexToBytes(channel.key), bound);
}

export function seal(channel, kind, message) {
  const text = JSON.stringify({ version: VERSION, ...message });
  return cipher(channel, kind).encrypt(utf8ToBytes(text));
}

/** The message, or nothing if it does not open. */
export function unseal(channel, kind, sealed) {
  try {
    const message = JSON.parse(bytesToUtf8(cipher(channel, kind).decrypt(new Uint8Array(sealed))));
    return Number.isInteger(message.version) ? message : undefined;
  } catch {
    return undefined;
  }
}
