// Reads what forecase-reference wrote, and asks what it asks. Browsers load this too.

import { Destination, Forecast, List, Shot, Vec3 } from "forecase";

/** @import { Guess, Sighting, Tracker } from "forecase" */

export const AHEAD = 0.5;
export const HIT_RADIUS = 40;
const LEGAL = ["west", "tiré"];
const bits = new DataView(new ArrayBuffer(8));

/**
 * @param {string} line
 * @returns {Sighting}
 */
function parse(line) {
  const words = line.split(" ").map((one) => (one === "-" ? null : one));
  const text = () => words.shift();
  const number = () => {
    const hex = text();
    if (hex === null) return null;
    bits.setBigUint64(0, BigInt(`0x${hex}`));
    return bits.getFloat64(0);
  };
  const point = () => {
    const [x, y, z] = [number(), number(), number()];
    return x === null ? null : Object.assign(new Vec3(), { x, y, z });
  };
  return {
    time: number(),
    player: BigInt(`0x${text()}`),
    position: point(),
    facing: point(),
    rival: point(),
    platform: point(),
    team: number(),
    health: number(),
    armor: number(),
    firing: [false, true][number()],
    weapon: text(),
    action: text(),
    context: text(),
    events: text(),
  };
}

/**
 * The sightings of each instant.
 * @param {string} text of sightings.txt
 * @returns {Sighting[][]}
 */
export function parseFrames(text) {
  const frames = [];
  for (const row of text.trimEnd().split("\n").map(parse)) {
    if (frames.at(-1)?.[0].time !== row.time) frames.push([]);
    frames.at(-1).push(row);
  }
  return frames;
}

/** @param {number | undefined} number */
function word(number) {
  if (number === undefined) return "-";
  bits.setFloat64(0, number);
  return bits.getBigUint64(0).toString(16).padStart(16, "0");
}

/** @param {Vec3 | undefined} point */
const xyz = (point) => [point?.x, point?.y, point?.z];

/** It makes no garbage until the answers are turned into text. */
export class Questions {
  forecast = new Forecast();
  position = new Vec3();
  aim = new Vec3();
  muzzle = new Vec3();
  rocket = {
    speed: 900,
    hitRadius: HIT_RADIUS,
    gravity: 100,
    windUp: 0.125,
    skill: 0.75,
    seed: 3,
    inherit: Object.assign(new Vec3(), { x: 10, y: 20 }),
  };
  spareShot = new Shot();
  spareDestination = new Destination();
  routes = new List();
  /** @type {List<Guess>[]} */
  guesses = Array.from({ length: 6 }, () => new List());

  /**
   * @param {Tracker} tracker
   * @param {Sighting} row
   */
  ask(tracker, { player, position }) {
    const { forecast, guesses, muzzle } = this;
    tracker.forecast(player, forecast);
    forecast.positionIn(AHEAD, this.position);
    this.radius = forecast.radiusIn(AHEAD, 0.9);
    forecast.aimIn(AHEAD, HIT_RADIUS, this.aim);
    muzzle.x = position.x + 300;
    muzzle.y = position.y + 200;
    muzzle.z = position.z + 10;
    this.shot = forecast.intercept(muzzle, this.rocket, this.spareShot);
    forecast.routes(AHEAD, 3, this.routes);
    tracker.behaviours(player, guesses[0]);
    tracker.actions(player, AHEAD, null, guesses[1]);
    tracker.nextActions(player, null, guesses[2]);
    tracker.actions(player, AHEAD, LEGAL, guesses[3]);
    tracker.actionsInSteps(player, 2, LEGAL, guesses[4]);
    tracker.nextActions(player, LEGAL, guesses[5]);
    this.destination = tracker.destination(player, this.spareDestination);
    return this;
  }

  toString() {
    const { shot, destination } = this;
    const route = [...this.routes].at(-1);
    const fired = [...xyz(shot?.direction), ...xyz(shot?.target), shot?.flightTime, shot?.chance];
    const numbers = [
      ...xyz(this.position),
      this.radius,
      ...xyz(this.aim),
      ...fired,
      route.probability,
      ...xyz(route.path[2]),
    ];
    const guessed = this.guesses.map(([best]) => `${best?.name ?? "-"} ${word(best?.probability)}`);
    return [
      ...numbers.map(word),
      ...guessed,
      ...[...xyz(destination?.position), destination?.probability].map(word),
    ].join(" ");
  }
}

/**
 * Observes the frames, and gives the lines of answers.txt for them.
 * @param {Tracker} tracker
 * @param {Sighting[][]} frames
 */
export function replay(tracker, frames) {
  const questions = new Questions();
  return frames.flatMap((frame) => {
    tracker.observeAll(frame);
    return frame.map((row) => String(questions.ask(tracker, row)));
  });
}
