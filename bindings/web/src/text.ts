// Strings to and from the module. Each is converted once, so that meeting it again makes no garbage.

import { refuse } from "./error.js";
import { bytes } from "./module.js";
import { copied } from "./scratch.js";

const MOST_KEPT = 8192;
const LONGEST_KEPT = 1024;

const encoded = new Map<string, Uint8Array>();
const decoded = new Map<number, { utf8: Uint8Array; text: string }>();

/** Adds to a cache, which starts again when it is full. */
export function remember<K, V>(cache: Map<K, V>, key: K, value: V): V {
  if (cache.size >= MOST_KEPT) cache.clear();
  cache.set(key, value);
  return value;
}

/** The address of the text, as UTF-8 that ends with a zero. */
export function writeText(text: string, name: string): number {
  return copied(encoded.get(text) ?? encode(text, name));
}

function encode(text: unknown, name: string): Uint8Array {
  if (typeof text !== "string") refuse(`\`${name}\` must be a string`);
  if (text.includes("\0")) refuse(`\`${name}\` holds a zero character`);
  const utf8 = new TextEncoder().encode(`${text}\0`);
  return utf8.length > LONGEST_KEPT ? utf8 : remember(encoded, text, utf8);
}

export function readText(address: number): string {
  let hash = 0;
  let end = address;
  // FNV's prime, within the 30 bits that JavaScript engines hold without boxing.
  for (; bytes[end] !== 0; end++) hash = Math.imul(hash ^ bytes[end], 16777619) & 0x3fffffff;
  const known = decoded.get(hash);
  if (known?.utf8.length === end - address && isAt(known.utf8, address)) return known.text;
  const utf8 = bytes.slice(address, end);
  return remember(decoded, hash, { utf8, text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8) }).text;
}

function isAt(utf8: Uint8Array, address: number): boolean {
  for (let at = 0; at < utf8.length; at++) if (utf8[at] !== bytes[address + at]) return false;
  return true;
}
