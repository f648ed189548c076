import * as abi from "./abi.js";
import { getWhereabouts, Precedent, Route, type Whereabouts } from "./answers.js";
import { refuse } from "./error.js";
import { Handle, Made } from "./handle.js";
import { List } from "./list.js";
import { wasm } from "./module.js";
import { reserve } from "./scratch.js";
import { getShot, type Projectile, Shot, writeProjectile } from "./shot.js";
import { answered } from "./status.js";
import { getF64, getPath, getPlayer, getU32, getVec, type Point, u32, u64, Vec3, writeVec } from "./values.js";

const MOST = abi.MAX_CANDIDATES;
const MOST_CASES = 64;

function filled(status: number): boolean {
  if (status === abi.STATUS_NO_FORECAST) refuse("the forecast is empty; fill it with Tracker.forecast");
  return answered(status);
}

function reservePaths(rows: number, points: number): number {
  return reserve(rows * u32(points, "points") * abi.Vec3.SIZE);
}

/**
 * A copy of one player's forecast. Make it once, and refill it on each frame; an NPC that loses sight of the player
 * keeps the last. Times are seconds after its sighting.
 */
export class Forecast extends Handle {
  /** An empty forecast, for `Tracker.forecast` to fill. */
  constructor() {
    super(new Made((out) => wasm.forecase_forecast_new(out)), wasm.forecase_forecast_free);
  }

  /** The game time of the sighting that the forecast starts from. */
  get time(): number {
    const forecast = this.begin();
    const time = reserve(8);
    filled(wasm.forecase_forecast_time(forecast, time));
    return getF64(time);
  }

  /** The position with the least expected miss. */
  positionIn(seconds: number, out = new Vec3()): Vec3 {
    const forecast = this.begin();
    const position = reserve(abi.Vec3.SIZE);
    filled(wasm.forecase_forecast_position_in(forecast, seconds, position));
    return getVec(position, out);
  }

  /** A position to draw at the game time `now`, for `ahead` seconds after it. It follows `positionIn`, but never jumps. */
  steadyPosition(now: number, ahead: number, out = new Vec3()): Vec3 {
    const forecast = this.begin();
    const position = reserve(abi.Vec3.SIZE);
    filled(wasm.forecase_forecast_steady_position(forecast, now, ahead, position));
    return getVec(position, out);
  }

  /** The radius round `positionIn` that holds this share of outcomes, from 0 to 1. */
  radiusIn(seconds: number, share: number): number {
    const forecast = this.begin();
    const radius = reserve(8);
    filled(wasm.forecase_forecast_radius_in(forecast, seconds, share, radius));
    return getF64(radius);
  }

  /** The point likeliest to be within the hit radius of the player. */
  aimIn(seconds: number, hitRadius: number, out = new Vec3()): Vec3 {
    const forecast = this.begin();
    const aim = reserve(abi.Vec3.SIZE);
    filled(wasm.forecase_forecast_aim_in(forecast, seconds, hitRadius, aim));
    return getVec(aim, out);
  }

  /** The chance that the player will be within the radius of the point. */
  chanceIn(seconds: number, point: Point, radius: number): number {
    const forecast = this.begin();
    const chance = reserve(8);
    filled(wasm.forecase_forecast_chance_in(forecast, seconds, writeVec(point), radius, chance));
    return getF64(chance);
  }

  /** The natural logarithm of the probability density at the point. */
  logDensity(seconds: number, point: Point): number {
    const forecast = this.begin();
    const density = reserve(8);
    filled(wasm.forecase_forecast_log_density(forecast, seconds, writeVec(point), density));
    return getF64(density);
  }

  /** The shot that is likeliest to hit, or null if the player is out of its reach. */
  intercept(muzzle: Point, projectile: Projectile, out = new Shot()): Shot | null {
    const forecast = this.begin();
    const shot = reserve(abi.Shot.SIZE);
    const status = wasm.forecase_forecast_intercept(forecast, writeVec(muzzle), writeProjectile(projectile), shot);
    return filled(status) ? getShot(shot, out) : null;
  }

  /** Up to four distinct shots, the best first, each with a path of so many points to test against walls. */
  shots(muzzle: Point, projectile: Projectile, points: number, out = new List<Shot>()): List<Shot> {
    const forecast = this.begin();
    const from = writeVec(muzzle);
    const shell = writeProjectile(projectile);
    const shots = reserve(MOST * abi.Shot.SIZE);
    const paths = reservePaths(MOST, points);
    const count = reserve(4);
    filled(wasm.forecase_forecast_shots(forecast, from, shell, shots, MOST, paths, points, count));
    out.resize(getU32(count), Shot);
    for (let row = 0; row < out.length; row++) {
      getPath(paths, row, points, getShot(shots + row * abi.Shot.SIZE, out.get(row)).path);
    }
    return out;
  }

  /** Up to four distinct ways that the player may go, the likeliest first. */
  routes(seconds: number, points: number, out = new List<Route>()): List<Route> {
    const forecast = this.begin();
    const shares = reserve(MOST * 8);
    const paths = reservePaths(MOST, points);
    const count = reserve(4);
    filled(wasm.forecase_forecast_routes(forecast, seconds, shares, MOST, paths, points, count));
    out.resize(getU32(count), Route);
    for (let row = 0; row < out.length; row++) {
      out.get(row).probability = getF64(shares + row * 8);
      getPath(paths, row, points, out.get(row).path);
    }
    return out;
  }

  /** Removes blocked routes: bit `n` stands for route `n`. False, with no change, if that is all of them. */
  veto(blocked: number): boolean {
    return filled(wasm.forecase_forecast_veto(this.begin(), blocked));
  }

  /** Equally likely paths that together cover the distribution. The same seed gives the same paths. */
  sample(seconds: number, points: number, count: number, seed: number | bigint, out = new List<Route>()): List<Route> {
    const forecast = this.begin();
    const paths = reservePaths(u32(count, "count"), points);
    filled(wasm.forecase_forecast_sample(forecast, seconds, u64(seed, "seed"), count, paths, points));
    out.resize(count, Route);
    for (let row = 0; row < count; row++) {
      out.get(row).probability = 1 / count;
      getPath(paths, row, points, out.get(row).path);
    }
    return out;
  }

  /** The past cases behind the forecast: those of place, then those of motion, each nearest first. */
  cases(seconds: number, points: number, out = new List<Precedent>()): List<Precedent> {
    const forecast = this.begin();
    const cases = reserve(MOST_CASES * abi.Precedent.SIZE);
    const paths = reservePaths(MOST_CASES, points);
    const count = reserve(4);
    filled(wasm.forecase_forecast_cases(forecast, seconds, cases, MOST_CASES, paths, points, count));
    out.resize(getU32(count), Precedent);
    for (let row = 0, at = cases; row < out.length; row++, at += abi.Precedent.SIZE) {
      const precedent = out.get(row);
      precedent.probability = getF64(at + abi.Precedent.probability);
      precedent.age = getF64(at + abi.Precedent.age);
      precedent.player = getPlayer(at + abi.Precedent.player);
      precedent.isPlace = getU32(at + abi.Precedent.is_place) !== 0;
      precedent.isReversed = getU32(at + abi.Precedent.is_reversed) !== 0;
      getPath(paths, row, points, precedent.path);
    }
    return out;
  }

  /** Up to four places that the player has probably reached by the game time `now`, the likeliest first. */
  whereabouts(now: number, out = new List<Whereabouts>()): List<Whereabouts> {
    const forecast = this.begin();
    const places = reserve(MOST * abi.Whereabouts.SIZE);
    const count = reserve(4);
    filled(wasm.forecase_forecast_whereabouts(forecast, now, places, MOST, count));
    return getWhereabouts(places, count, out);
  }
}
