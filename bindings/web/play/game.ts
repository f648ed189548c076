// The rules: a player, five lights and two turrets. Nothing here draws.

import { Forecast, Tracker } from "forecase";
import { learnedLead, linearLead, SHELL } from "./aim.js";
import {
  closestApproach,
  distance,
  length,
  limited,
  minus,
  plus,
  polar,
  scaled,
  TAU,
  turnBetween,
} from "./geometry.js";
import type { Vec } from "./geometry.js";
import { Notebook } from "./notebook.js";

export const ARENA_RADIUS = 320;
export const RAIL_RADIUS = 348;
export const PLAYER_RADIUS = 14;
export const RELIGHT_SECONDS = 2.2;
export const RELOAD_SECONDS = 1;
const PLAYER = 1;
const TOP_SPEED = 270;
/** The player's velocity closes on the one that they ask for at this rate, per second. */
const RESPONSE = 11;
const PICKUP_RADIUS = 36;
/** Radians a second. The turrets circle, so that neither has the better place. */
const ORBIT_SPEED = 0.16;

export type Side = "learner" | "linear";

export interface Light {
  readonly name: string;
  readonly position: Vec;
  takenAt: number;
  /** The tracker's chance that this light is taken next. */
  chance: number;
}

export interface Turret {
  readonly side: Side;
  position: Vec;
  /** The barrel's angle. */
  aim: number;
  firesAt: number;
  /** Whether each finished shot hit. */
  readonly outcomes: boolean[];
}

export interface Shell {
  readonly turret: Turret;
  readonly velocity: Vec;
  readonly firedAt: number;
  position: Vec;
}

/** A hit or a pickup. */
export interface Burst {
  readonly kind: Side | "light";
  readonly position: Vec;
  readonly time: number;
}

function turret(side: Side, firesAt: number): Turret {
  return { side, position: { x: 0, y: 0 }, aim: 0, firesAt, outcomes: [] };
}

export class Game {
  time = 0;
  score = 0;
  position: Vec = { x: 0, y: 0 };
  velocity: Vec = { x: 0, y: 0 };
  shells: Shell[] = [];
  bursts: Burst[] = [];
  readonly turrets = [turret("learner", 1.5), turret("linear", 1.5 + RELOAD_SECONDS / 2)];
  readonly lights: Light[] = ["top", "right", "lower right", "lower left", "left"].map((name, index) => ({
    name,
    position: polar(TAU * (index / 5 - 1 / 4), 165),
    takenAt: -Infinity,
    chance: 0,
  }));
  readonly notebook = new Notebook(this.lights.map((light) => light.name));
  readonly forecast = new Forecast();
  readonly #tracker = new Tracker();

  constructor() {
    this.#observe(null);
    this.#runTurrets(0);
  }

  /** `steering` is the way that the player asks to go, with a length of 1 for full speed. */
  step(seconds: number, steering: Vec): void {
    const before = this.position;
    this.time += seconds;
    this.#move(seconds, steering);
    this.#observe(this.#collect());
    this.#moveShells(seconds, before);
    this.#runTurrets(seconds);
    this.notebook.watchDodges(this.time, this.velocity);
    this.bursts = this.bursts.filter((burst) => this.time - burst.time < 1);
  }

  isLit(light: Light): boolean {
    return this.time - light.takenAt >= RELIGHT_SECONDS;
  }

  free(): void {
    this.#tracker.free();
    this.forecast.free();
    this.notebook.free();
  }

  #move(seconds: number, steering: Vec): void {
    const wanted = scaled(limited(steering, 1), TOP_SPEED);
    const velocity = plus(this.velocity, minus(wanted, this.velocity), 1 - Math.exp(-RESPONSE * seconds));
    const position = limited(plus(this.position, velocity, seconds), ARENA_RADIUS - PLAYER_RADIUS);
    this.velocity = scaled(minus(position, this.position), 1 / seconds);
    this.position = position;
  }

  #collect(): Light | null {
    const light = this.lights.find((one) => this.isLit(one) && distance(one.position, this.position) < PICKUP_RADIUS);
    if (!light) return null;
    light.takenAt = this.time;
    this.score++;
    this.bursts.push({ kind: "light", position: light.position, time: this.time });
    this.notebook.collected(light.name);
    return light;
  }

  #observe(collected: Light | null): void {
    const { time, position, velocity } = this;
    this.#tracker.observe({ time, player: PLAYER, position, velocity, events: collected?.name });
    this.#tracker.forecast(PLAYER, this.forecast);
    const goals = [...this.#tracker.behaviours(PLAYER)];
    for (const light of this.lights) light.chance = goals.find((goal) => goal.name === light.name)?.probability ?? 0;
  }

  #moveShells(seconds: number, playerBefore: Vec): void {
    this.shells = this.shells.filter((shell) => {
      const offsetBefore = minus(shell.position, playerBefore);
      shell.position = plus(shell.position, shell.velocity, seconds);
      const isHit = closestApproach(offsetBefore, minus(shell.position, this.position)) < SHELL.hitRadius;
      if (!isHit && length(shell.position) <= RAIL_RADIUS) return true;
      shell.turret.outcomes.push(isHit);
      if (isHit) this.bursts.push({ kind: shell.turret.side, position: this.position, time: this.time });
      return false;
    });
  }

  #runTurrets(seconds: number): void {
    for (const one of this.turrets) {
      const isLearner = one.side === "learner";
      const muzzle = polar(ORBIT_SPEED * this.time + (isLearner ? 0 : TAU / 2), RAIL_RADIUS);
      const aim = isLearner ? learnedLead(muzzle, this.forecast) : linearLead(muzzle, this.position, this.velocity);
      const isFiring = this.time >= one.firesAt;
      one.position = muzzle;
      one.aim += turnBetween(one.aim, aim) * (isFiring || seconds === 0 ? 1 : 1 - Math.exp(-14 * seconds));
      if (!isFiring) continue;
      one.firesAt += RELOAD_SECONDS;
      this.shells.push({ turret: one, position: muzzle, velocity: polar(aim, SHELL.speed), firedAt: this.time });
      this.notebook.shotFired(this.time, this.velocity, length(this.position) > 0.8 * ARENA_RADIUS);
    }
  }
}
