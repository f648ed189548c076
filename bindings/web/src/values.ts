// Numbers and vectors to and from the module's memory.

import * as abi from "./abi.js";
import { refuse } from "./error.js";
import { view } from "./module.js";
import { reserve } from "./scratch.js";
import { remember } from "./text.js";

/** A position, direction or velocity in the game's own axes and unit. A 2D game leaves out `z`. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A vector that receives an answer. Any object with these fields will do, such as three.js's `Vector3`. */
export class Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

/** Any whole number, from 0, that stays with a player. */
export type Player = number | bigint;

/** The axis that points away from gravity. In 2D, `z` is a view from above, and `-y` a canvas seen from the side. */
export type Up = "x" | "y" | "z" | "-y";

const UPS = new Map([
  ["x", abi.UP_X],
  ["y", abi.UP_Y],
  ["z", abi.UP_Z],
  ["-y", abi.UP_NEGATIVE_Y],
]);
const widened = new Map<Player, bigint>();

export function upCode(up: Up = "z"): number {
  return UPS.get(up) ?? refuse('`up` must be "x", "y", "z" or "-y"');
}

/** Checks a number that the module would otherwise round or wrap. */
export function u32(value: number, name: string): number {
  return value >>> 0 === value ? value : refuse(`\`${name}\` must be a whole number from 0 to 2^32 - 1`);
}

/** The same for 64 bits. Each bigint is made once. */
export function u64(value: Player, name: string): bigint {
  return widened.get(value) ?? widen(value, name);
}

function widen(value: Player, name: string): bigint {
  const wide = typeof value === "bigint" || Number.isSafeInteger(value) ? BigInt(value) : -1n;
  if (BigInt.asUintN(64, wide) !== wide) refuse(`\`${name}\` must be a whole number from 0, and a bigint beyond 2^53`);
  return remember(widened, value, wide);
}

/** Refuses a misspelt setting, which would otherwise be ignored. */
export function assertKnown(settings: object, names: readonly string[]): void {
  const unknown = Object.keys(settings).find((name) => !names.includes(name));
  if (unknown !== undefined) refuse(`there is no setting called \`${unknown}\`; choose from ${names.join(", ")}`);
}

export const getF64 = (address: number): number => view.getFloat64(address, true);
export const getU32 = (address: number): number => view.getUint32(address, true);
export const getU64 = (address: number): bigint => view.getBigUint64(address, true);

export function setU32(address: number, value: number): void {
  view.setUint32(address, value, true);
}

/** A player as a number, if that can hold it. */
export function getPlayer(address: number): Player {
  const high = getU32(address + 4);
  return high < 2 ** 21 ? high * 2 ** 32 + getU32(address) : getU64(address);
}

export function getVec<T extends Vec3>(address: number, out: T): T {
  out.x = view.getFloat64(address + abi.Vec3.x, true);
  out.y = view.getFloat64(address + abi.Vec3.y, true);
  out.z = view.getFloat64(address + abi.Vec3.z, true);
  return out;
}

export function setVec(address: number, point: Point): void {
  view.setFloat64(address + abi.Vec3.x, point.x, true);
  view.setFloat64(address + abi.Vec3.y, point.y, true);
  // Reading `z` from points that lack it would make the engine box every other point's.
  if ("z" in point) view.setFloat64(address + abi.Vec3.z, point.z ?? 0, true);
  else view.setFloat64(address + abi.Vec3.z, 0, true);
}

/** The address of a copy. */
export function writeVec(point: Point): number {
  const address = reserve(abi.Vec3.SIZE);
  setVec(address, point);
  return address;
}

/** Makes `out` the points of one row of a table of paths. */
export function getPath(paths: number, row: number, points: number, out: Vec3[]): void {
  if (out.length > points) out.length = points;
  for (let point = 0; point < points; point++) {
    if (point === out.length) out.push(new Vec3());
    getVec(paths + (row * points + point) * abi.Vec3.SIZE, out[point]);
  }
}
