// The items of lists, and how each is read from the module's memory.

import * as abi from "./abi.js";
import type { List } from "./list.js";
import { readText } from "./text.js";
import { getF64, getU32, getVec, type Player, Vec3 } from "./values.js";

/** A way that the player may go. */
export class Route {
  /** Its share of the forecast. */
  probability = 0;
  /** Points that are evenly spaced in time, from now. */
  readonly path: Vec3[] = [];
}

/** A past case that a forecast rests on. Its path is what followed it, adapted to now. */
export class Precedent extends Route {
  /** Seconds of play since it was learned. */
  age = 0;
  /** Whose case it is. */
  player: Player = 0;
  /** Whether it was recalled for its place on the level, or else for its way of moving. */
  isPlace = false;
  /** Whether it is a path played backwards, which counts for less. */
  isReversed = false;
}

/** A place that a player may be heading for. */
export class Destination {
  readonly position = new Vec3();
  probability = 0;
}

/** A place that a player who is out of sight may have reached. */
export class Whereabouts extends Destination {
  /** How far round it to look. */
  radius = 0;
}

/** A goal or an action, and its chance. */
export class Guess {
  /** The event tag or the action, as the game named it. */
  name = "";
  probability = 0;
  /** For a next action, the seconds until it starts; otherwise zero. */
  startsIn = 0;
}

export function getWhereabouts(places: number, count: number, out: List<Whereabouts>): List<Whereabouts> {
  out.resize(getU32(count), Whereabouts);
  for (let index = 0, at = places; index < out.length; index++, at += abi.Whereabouts.SIZE) {
    const place = out.get(index);
    getVec(at + abi.Whereabouts.position, place.position);
    place.probability = getF64(at + abi.Whereabouts.probability);
    place.radius = getF64(at + abi.Whereabouts.radius);
  }
  return out;
}

export function getGuesses(guesses: number, count: number, out: List<Guess>): List<Guess> {
  out.resize(getU32(count), Guess);
  for (let index = 0, at = guesses; index < out.length; index++, at += abi.Guess.SIZE) {
    const guess = out.get(index);
    guess.name = readText(at + abi.Guess.name);
    guess.probability = getF64(at + abi.Guess.probability);
    guess.startsIn = getF64(at + abi.Guess.starts_in);
  }
  return out;
}
