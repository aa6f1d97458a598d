// Seals and opens messages.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import {
  bytesToHex,
  bytesToUtf8,
  hexToBytes,
  managedNonce,
  randomBytes,
  utf8ToBytes,
} from "@noble/ciphers/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";

/** @typedef {{key: string, topic: string}} Channel a key, and the topic that comes from it */
/** @typedef {{version: number, [field: string]: any}} Message */

/** Raised whenever a page of the last version could misread a message. */
export const VERSION = 2;

/** @param {number} bytes */
export const randomHex = (bytes) => bytesToHex(randomBytes(bytes));

export const randomKey = () => randomHex(32);

/** @param {string} text */
export const digestOf = (text) => bytesToHex(sha256(utf8ToBytes(text)));

/**
 * A key's channel. `topic_of` in players/seats.py finds the same topic.
 * @param {string} key
 * @returns {Channel}
 */
export const channelOf = (key) => ({ key, topic: digestOf(`witsend topic ${key}`).slice(0, 24) });

/**
 * Where one kind of message travels.
 * @param {Channel} channel
 * @param {string} kind
 */
export const topicOf = (channel, kind) => `witsend/${channel.topic}/${kind}`;

/**
 * The cipher for one topic. The topic is authenticated, so a message opens on no other.
 * @param {Channel} channel
 * @param {string} kind
 */
function cipher(channel, kind) {
  const bound = utf8ToBytes(topicOf(channel, kind));
  return managedNonce(xchacha20poly1305)(hexToBytes(channel.key), bound);
}

/**
 * @param {Channel} channel
 * @param {string} kind
 * @param {object} message
 */
export function seal(channel, kind, message) {
  const text = JSON.stringify({ version: VERSION, ...message });
  return cipher(channel, kind).encrypt(utf8ToBytes(text));
}

/**
 * The message, or nothing if it does not open.
 * @param {Channel} channel
 * @param {string} kind
 * @param {Uint8Array | string} sealed as bytes, or as `sealAsText` gave it
 * @returns {Message | undefined}
 */
export function unseal(channel, kind, sealed) {
  try {
    const bytes = sealed instanceof Uint8Array ? new Uint8Array(sealed) : hexToBytes(sealed);
    const message = JSON.parse(bytesToUtf8(cipher(channel, kind).decrypt(bytes)));
    return Number.isInteger(message.version) ? message : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Seals a message that travels inside another, whose readers must not read it.
 * @param {Parameters<typeof seal>} what
 */
export const sealAsText = (...what) => bytesToHex(seal(...what));
