import * as abi from "./abi.js";
import { view } from "./module.js";
import { zeroed } from "./scratch.js";
import { getF64, getU32, getVec, type Point, setU32, setVec, u64, Vec3 } from "./values.js";

/** A weapon's shot. Only the speed is required. */
export interface Projectile {
  /** Units per second; `Infinity` for hitscan. It may be zero with `thrust`. */
  speed: number;
  /** How near the player counts as a hit. By default, a tenth of a second's usual travel. */
  hitRadius?: number;
  /** The shot's fall against the up axis, in units per second squared, without a sign. */
  gravity?: number;
  /** A pull in any direction, in units per second squared. It adds to `gravity`. */
  gravityVector?: Point;
  /** Under gravity, lobs the shot rather than taking the flatter, quicker arc. */
  highArc?: boolean;
  /** Seconds from the forecast's time until the shot leaves. */
  windUp?: number;
  /** The velocity that the shot takes from the shooter. */
  inherit?: Point;
  /** How well it is aimed, from 0, which is hopeless, to 1. Left out, it is aimed perfectly. */
  skill?: number;
  /** A whole number that seeds the aim's wavering. Give each NPC its own. */
  seed?: number | bigint;
  /** The shot slows by this many times its velocity each second. */
  drag?: number;
  /** It gains this many units per second squared along its launch direction. */
  thrust?: number;
  /** The speed at which thrust ends. */
  topSpeed?: number;
  /** The farthest from the muzzle that it can hit. */
  range?: number;
  /** The longest that it flies, in seconds. */
  life?: number;
  /** It bursts, with damage that falls linearly to nothing at this distance. */
  blastRadius?: number;
  /** How far the player's feet are below the position that the tracker is given. */
  feet?: number;
}

/** How to fire. */
export class Shot {
  /** The unit direction in which to launch. */
  readonly direction = new Vec3();
  /** Where the shot will be after its flight time. */
  readonly target = new Vec3();
  /** Seconds from launch to the target; 0 for hitscan. */
  flightTime = 0;
  /** The chance of a hit. For a shot at the floor, any damage is a hit. */
  chance = 0;
  /** The expected damage, where a direct hit does 1. */
  damage = 0;
  /** Whether it is aimed to burst on the floor at the target, and not to strike the player. */
  isAtFloor = false;
  /** From `Forecast.shots`: points from the muzzle to the target, for the game to cast rays between. */
  readonly path: Vec3[] = [];
}

export function writeProjectile(from: Projectile): number {
  const field = abi.Projectile;
  const at = zeroed(field.SIZE);
  view.setFloat64(at + field.speed, from.speed, true);
  view.setFloat64(at + field.hit_radius, from.hitRadius ?? 0, true);
  view.setFloat64(at + field.gravity, from.gravity ?? 0, true);
  view.setFloat64(at + field.wind_up, from.windUp ?? 0, true);
  view.setFloat64(at + field.skill, from.skill ?? 0, true);
  view.setFloat64(at + field.drag, from.drag ?? 0, true);
  view.setFloat64(at + field.thrust, from.thrust ?? 0, true);
  view.setFloat64(at + field.top_speed, from.topSpeed ?? 0, true);
  view.setFloat64(at + field.range, from.range ?? 0, true);
  view.setFloat64(at + field.life, from.life ?? 0, true);
  view.setFloat64(at + field.blast_radius, from.blastRadius ?? 0, true);
  view.setFloat64(at + field.feet, from.feet ?? 0, true);
  if (from.seed != null) view.setBigUint64(at + field.seed, u64(from.seed, "seed"), true);
  if (from.inherit) setVec(at + field.inherit, from.inherit);
  if (from.gravityVector) setVec(at + field.gravity_vector, from.gravityVector);
  setU32(at + field.flags, (from.highArc ? abi.HIGH_ARC : 0) | (from.skill == null ? 0 : abi.HAS_SKILL));
  return at;
}

export function getShot(at: number, out: Shot): Shot {
  getVec(at + abi.Shot.direction, out.direction);
  getVec(at + abi.Shot.target, out.target);
  out.flightTime = getF64(at + abi.Shot.flight_time);
  out.chance = getF64(at + abi.Shot.chance);
  out.damage = getF64(at + abi.Shot.damage);
  out.isAtFloor = getU32(at + abi.Shot.is_at_floor) !== 0;
  return out;
}
