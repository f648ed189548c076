// The module's memory for one call's arguments and answers.

import { ForecaseError } from "./error.js";
import { assertLoaded, bytes, refreshViews, view, wasm } from "./module.js";

const SMALLEST_BLOCK = 1 << 16;
const LARGEST_BLOCK = 1 << 30;

// The last block is in use. Those before it still hold arguments of the present call.
const blocks: { start: number; size: number }[] = [];
let start = 0;
let size = 0;
let used = 0;

/** Begins a call, and gives up what the last one reserved. */
export function begin(): void {
  if (blocks.length !== 1) freeOldBlocks();
  used = 0;
}

function freeOldBlocks(): void {
  assertLoaded();
  for (const old of blocks.splice(0, blocks.length - 1)) wasm.forecase_deallocate(old.start, old.size);
}

/** The address of so many bytes, whatever they hold. */
export function reserve(length: number): number {
  if (used + length > size) addBlock(length);
  const address = start + used;
  used += (length + 7) & ~7;
  return address;
}

/** The address of so many zeros, for a struct whose fields default to zero. */
export function zeroed(length: number): number {
  const address = reserve(length);
  for (let at = 0; at < length; at += 4) view.setUint32(address + at, 0);
  return address;
}

/** The address of a copy. */
export function copied(source: Uint8Array): number {
  const address = reserve(source.length);
  bytes.set(source, address);
  return address;
}

function addBlock(least: number): void {
  const wanted = Math.max(SMALLEST_BLOCK, Math.min(2 * size, LARGEST_BLOCK), 8 * Math.ceil(least / 8));
  const address = wanted <= LARGEST_BLOCK ? wasm.forecase_allocate(wanted) >>> 0 : 0;
  refreshViews();
  if (address === 0) throw new ForecaseError("out-of-memory", `there is no memory for the call's ${least} bytes`);
  blocks.push({ start: address, size: wanted });
  [start, size, used] = [address, wanted, 0];
}
