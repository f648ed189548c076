import * as abi from "./abi.js";
import { Destination, getGuesses, type Guess } from "./answers.js";
import { Forecast } from "./forecast.js";
import { addressOf, Handle, load, Made, save } from "./handle.js";
import { List } from "./list.js";
import { view, wasm } from "./module.js";
import { Navmesh } from "./navmesh.js";
import { reserve, zeroed } from "./scratch.js";
import { Search, type Sight, writeSights } from "./search.js";
import { setSighting, type Sighting } from "./sighting.js";
import { answered } from "./status.js";
import { writeText } from "./text.js";
import {
  assertKnown,
  getF64,
  getPlayer,
  getU32,
  getU64,
  getVec,
  setU32,
  u32,
  u64,
  upCode,
  writeVec,
} from "./values.js";
import type { Player, Point, Up } from "./values.js";

const MOST_GUESSES = 8;
const NO_SIGHTS: readonly Sight[] = [];

/** A tracker's settings. Each has a default. */
export interface TrackerConfig {
  /** How far ahead forecasts are learned in full, in seconds: your longest usual flight time. By default 1. */
  horizon?: number;
  /** By default `z`. Give `y` for three.js, Babylon.js and PlayCanvas. */
  up?: Up;
  /** Cases kept for each level. More recall rarer routes, and take more memory. */
  capacity?: number;
  /** Cases of place retrieved for a forecast. Fewer are faster and less accurate. */
  neighbours?: number;
  /** Levels whose places are remembered. */
  levels?: number;
  /** Actions are forecast at least this many frames or turns ahead, even past the horizon. */
  actionSteps?: number;
}

function make(config: TrackerConfig): Made {
  assertKnown(config, ["horizon", "up", "capacity", "neighbours", "levels", "actionSteps"]);
  return new Made((out) => {
    const at = zeroed(abi.Config.SIZE);
    view.setFloat64(at + abi.Config.horizon, config.horizon ?? 0, true);
    setU32(at + abi.Config.up, upCode(config.up));
    setU32(at + abi.Config.capacity, u32(config.capacity ?? 0, "capacity"));
    setU32(at + abi.Config.neighbours, u32(config.neighbours ?? 0, "neighbours"));
    setU32(at + abi.Config.levels, u32(config.levels ?? 0, "levels"));
    setU32(at + abi.Config.action_steps, u32(config.actionSteps ?? 0, "actionSteps"));
    return wasm.forecase_tracker_new(at, out);
  });
}

function writeNames(names: readonly string[]): number {
  const at = reserve(4 * names.length);
  for (let index = 0; index < names.length; index++) setU32(at + 4 * index, writeText(names[index], "legal"));
  return at;
}

/** Watches any number of players, and learns during the match where each will go. */
export class Tracker extends Handle {
  /** A tracker that has seen nothing. */
  constructor(config?: TrackerConfig);
  /** @internal */
  constructor(made: Made);
  constructor(from: TrackerConfig | Made = {}) {
    super(from instanceof Made ? from : make(from), wasm.forecase_tracker_free);
  }

  /** Reads a model file from any platform, unless it would reserve more than the limit: by default 1 GiB. */
  static fromBytes(file: Uint8Array | ArrayBuffer, memoryLimit = 0): Tracker {
    const limit = u32(Math.min(memoryLimit, 2 ** 32 - 1), "memoryLimit");
    return new Tracker(
      load(file, (data, size, out) => wasm.forecase_tracker_from_bytes_within(data, size, limit, out)),
    );
  }

  /** The bytes of a model file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return save(this, wasm.forecase_tracker_to_bytes);
  }

  /** A copy that continues exactly as this would. */
  clone(): Tracker {
    return new Tracker(new Made((out) => wasm.forecase_tracker_clone(this.address, out)));
  }

  /** Learns from a sighting. False if it was skipped as late or repeated. */
  observe(sighting: Sighting): boolean {
    this.begin();
    const at = zeroed(abi.Sighting.SIZE);
    setSighting(at, sighting);
    return this.#observe(at, 1) === 0;
  }

  /** Learns from one frame's sightings, and gives how many were skipped. If one is refused, none is observed. */
  observeAll(sightings: readonly Sighting[]): number {
    this.begin();
    const count = u32(sightings.length, "sightings.length");
    const at = zeroed(count * abi.Sighting.SIZE);
    for (let index = 0; index < count; index++) setSighting(at + index * abi.Sighting.SIZE, sightings[index]);
    return this.#observe(at, count);
  }

  #observe(sightings: number, count: number): number {
    const skipped = reserve(4);
    answered(wasm.forecase_tracker_observe(this.address, sightings, count, skipped));
    return getU32(skipped);
  }

  /** Refills a forecast with the player's latest. False, with no change, if they have none. */
  forecast(player: Player, forecast: Forecast): boolean {
    const out = addressOf(forecast, Forecast, "forecast");
    return answered(wasm.forecase_tracker_forecast(this.address, u64(player, "player"), out));
  }

  /** Up to eight goals that the player may reach next, the likeliest first. */
  behaviours(player: Player, out = new List<Guess>()): List<Guess> {
    const tracker = this.begin();
    const guesses = reserve(MOST_GUESSES * abi.Guess.SIZE);
    const count = reserve(4);
    answered(wasm.forecase_tracker_behaviours(tracker, u64(player, "player"), guesses, MOST_GUESSES, count));
    return getGuesses(guesses, count, out);
  }

  /**
   * Adds a behaviour, which is complete when all of the goal holds: literals or event tags, joined by `;`.
   * From then on, a sighting's `context` is read as the literals that hold.
   */
  declare(name: string, goal: string): void {
    answered(wasm.forecase_tracker_declare(this.begin(), writeText(name, "name"), writeText(goal, "goal")));
  }

  /** Up to eight declared behaviours that the player may complete next, the likeliest first. */
  declaredBehaviours(player: Player, out = new List<Guess>()): List<Guess> {
    const tracker = this.begin();
    const guesses = reserve(MOST_GUESSES * abi.Guess.SIZE);
    const count = reserve(4);
    answered(wasm.forecase_tracker_declared_behaviours(tracker, u64(player, "player"), guesses, MOST_GUESSES, count));
    return getGuesses(guesses, count, out);
  }

  /** Where the player is likeliest to be heading, or null if they have no likely goal. */
  destination(player: Player, out = new Destination()): Destination | null {
    const tracker = this.begin();
    const at = reserve(abi.Destination.SIZE);
    if (!answered(wasm.forecase_tracker_destination(tracker, u64(player, "player"), at))) return null;
    getVec(at + abi.Destination.position, out.position);
    out.probability = getF64(at + abi.Destination.probability);
    return out;
  }

  /** Up to eight likely actions, some seconds ahead. With the legal ones, the chances are given that no other can happen. */
  actions(player: Player, seconds: number, legal?: readonly string[] | null, out = new List<Guess>()): List<Guess> {
    const { forecase_tracker_actions: ask, forecase_tracker_actions_among: askAmong } = wasm;
    const tracker = this.begin();
    const who = u64(player, "player");
    const guesses = reserve(MOST_GUESSES * abi.Guess.SIZE);
    const count = reserve(4);
    if (legal) answered(askAmong(tracker, who, seconds, writeNames(legal), legal.length, guesses, MOST_GUESSES, count));
    else answered(ask(tracker, who, seconds, guesses, MOST_GUESSES, count));
    return getGuesses(guesses, count, out);
  }

  /** As `actions`, some frames or turns ahead. */
  actionsInSteps(
    player: Player,
    steps: number,
    legal?: readonly string[] | null,
    out = new List<Guess>(),
  ): List<Guess> {
    const { forecase_tracker_actions_in_steps: ask, forecase_tracker_actions_in_steps_among: askAmong } = wasm;
    const tracker = this.begin();
    const who = u64(player, "player");
    const ahead = u32(steps, "steps");
    const guesses = reserve(MOST_GUESSES * abi.Guess.SIZE);
    const count = reserve(4);
    if (legal) answered(askAmong(tracker, who, ahead, writeNames(legal), legal.length, guesses, MOST_GUESSES, count));
    else answered(ask(tracker, who, ahead, guesses, MOST_GUESSES, count));
    return getGuesses(guesses, count, out);
  }

  /** As `actions`, for the action that the player changes to next. */
  nextActions(player: Player, legal?: readonly string[] | null, out = new List<Guess>()): List<Guess> {
    const { forecase_tracker_next_actions: ask, forecase_tracker_next_actions_among: askAmong } = wasm;
    const tracker = this.begin();
    const who = u64(player, "player");
    const guesses = reserve(MOST_GUESSES * abi.Guess.SIZE);
    const count = reserve(4);
    if (legal) answered(askAmong(tracker, who, writeNames(legal), legal.length, guesses, MOST_GUESSES, count));
    else answered(ask(tracker, who, guesses, MOST_GUESSES, count));
    return getGuesses(guesses, count, out);
  }

  /** Starts a search from the player's latest sighting, with what is known of the level now. */
  startSearch(search: Search, player: Player): void {
    const hunt = addressOf(search, Search, "search");
    answered(wasm.forecase_tracker_start_search(this.address, hunt, u64(player, "player")));
  }

  /** Brings a search to a game time, and moves its belief out of the guards' sights and of closed doors. */
  stepSearch(search: Search, now: number, sights = NO_SIGHTS): void {
    const hunt = addressOf(search, Search, "search");
    answered(wasm.forecase_tracker_step_search(this.begin(), hunt, now, writeSights(sights), sights.length));
  }

  /** The number for a player known by name. It is the same in every model. */
  playerNamed(name: string): Player {
    const tracker = this.begin();
    const player = reserve(8);
    answered(wasm.forecase_tracker_player_named(tracker, writeText(name, "name"), player));
    return getPlayer(player);
  }

  /** Stops tracking a player, and keeps what they taught. */
  leave(player: Player): void {
    answered(wasm.forecase_tracker_leave(this.address, u64(player, "player")));
  }

  /** Stops tracking a player, and removes their name and every case of theirs. */
  forget(player: Player): void {
    answered(wasm.forecase_tracker_forget(this.address, u64(player, "player")));
  }

  /** Ends every track, so that the clock may restart. Call it after loading, too. */
  endMatch(): void {
    answered(wasm.forecase_tracker_end_match(this.address));
  }

  /** Swaps in the memory of places for the named level, and keeps habits. */
  changeLevel(name: string): void {
    answered(wasm.forecase_tracker_change_level(this.begin(), writeText(name, "name")));
  }

  /** Says that the game has added this to every position, as a floating origin does. Refill forecasts afterwards. */
  shiftOrigin(offset: Point): void {
    answered(wasm.forecase_tracker_shift_origin(this.begin(), writeVec(offset)));
  }

  /** Says that positions wrap round between two opposite corners, on each axis where they differ. */
  setWrap(low: Point, high: Point): void {
    answered(wasm.forecase_tracker_set_wrap(this.begin(), writeVec(low), writeVec(high)));
  }

  /** Gives the tracker a copy of the level's navmesh. Null takes it away, as `changeLevel` does. */
  setNavmesh(navmesh: Navmesh | null): void {
    answered(wasm.forecase_tracker_set_navmesh(this.address, navmesh ? addressOf(navmesh, Navmesh, "navmesh") : 0));
  }

  /** Closes or opens a polygon of the tracker's navmesh, like a door. */
  setClosed(polygon: number, isClosed: boolean): void {
    answered(wasm.forecase_tracker_set_closed(this.address, u32(polygon, "polygon"), isClosed ? 1 : 0));
  }

  /** Stops or resumes learning. A frozen tracker still forecasts. */
  setFrozen(isFrozen: boolean): void {
    answered(wasm.forecase_tracker_set_frozen(this.address, isFrozen ? 1 : 0));
  }

  /** Adds the cases of another tracker with the same up axis. */
  merge(other: Tracker): void {
    answered(wasm.forecase_tracker_merge(this.address, addressOf(other, Tracker, "other")));
  }

  /** A running hash of every sighting and its forecast, for noticing when peers have diverged. */
  checksum(): bigint {
    const tracker = this.begin();
    const checksum = reserve(8);
    answered(wasm.forecase_tracker_checksum(tracker, checksum));
    return getU64(checksum);
  }
}
