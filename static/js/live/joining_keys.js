// The keys for joining. The table's code is the door's X25519 public key. Everyone with the code
// can knock, but only the door and one asker can work out the channel that they then talk on.
import { bytesToHex, hexToBytes } from "@noble/ciphers/utils.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { channelOf, digestOf } from "./sealing.js";

/** @param {string} secret */
export const publicKeyOf = (secret) => bytesToHex(x25519.getPublicKey(hexToBytes(secret)));

/**
 * Where askers knock.
 * @param {string} code
 */
export const doorChannel = (code) => channelOf(digestOf(`witsend door ${code}`));

/**
 * The channel between the door and one asker, who each give their own secret key. Throws if the
 * other's public key is malformed or weak.
 * @param {string} secret
 * @param {string} theirs
 */
export function privateChannel(secret, theirs) {
  const shared = bytesToHex(x25519.getSharedSecret(hexToBytes(secret), hexToBytes(theirs)));
  const both = [publicKeyOf(secret), theirs].sort().join(" ");
  return channelOf(digestOf(`witsend asker ${shared} ${both}`));
}
