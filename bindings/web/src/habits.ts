import * as abi from "./abi.js";
import { addressOf, Handle, load, Made, save } from "./handle.js";
import { List } from "./list.js";
import { view, wasm } from "./module.js";
import { reserve, zeroed } from "./scratch.js";
import { answered } from "./status.js";
import { readText, writeText } from "./text.js";
import { assertKnown, getF64, getPlayer, getU32, type Player, setU32, u32, u64 } from "./values.js";

/** Room for every action that a learner keeps. */
const MOST = 4096;

/** How much a learner of habits remembers, and how fast it forgets. */
export interface HabitsConfig {
  /** The occasions after which a habit is as likely to have changed as not. By default 50. */
  halfLife?: number;
  /** Latest events kept for each player. By default 1,024. */
  capacity?: number;
  /** Players kept. By default 256. */
  players?: number;
}

/** What a player does when some literals hold, and the evidence for it. */
export class Habit {
  /** The literals, joined by `;`. Empty if they do it whatever holds. */
  given = "";
  action = "";
  /** The chance that they do it on the next occasion. */
  chance = 0;
  /** How many of `total` had this action. */
  count = 0;
  /** The occasions that agree in the literals that matter, since the player last changed. */
  total = 0;
}

function getChoice(at: number, given: string, out: Habit): Habit {
  out.given = given;
  out.action = readText(at + abi.Choice.action);
  out.chance = getF64(at + abi.Choice.chance);
  out.count = getU32(at + abi.Choice.count);
  out.total = getU32(at + abi.Choice.total);
  return out;
}

function make(config: HabitsConfig): Made {
  assertKnown(config, ["halfLife", "capacity", "players"]);
  return new Made((out) => {
    const at = zeroed(abi.HabitsConfig.SIZE);
    view.setFloat64(at + abi.HabitsConfig.half_life, config.halfLife ?? 0, true);
    setU32(at + abi.HabitsConfig.capacity, u32(config.capacity ?? 0, "capacity"));
    setU32(at + abi.HabitsConfig.players, u32(config.players ?? 0, "players"));
    return wasm.forecase_habits_new(at, out);
  });
}

/**
 * Learns what each player does, given the literals that hold when they choose: up to 16, joined by `;`, each written
 * `name(value)`, `name = value` or `name`.
 */
export class Habits extends Handle {
  /** A learner that has seen nothing. */
  constructor(config?: HabitsConfig);
  /** @internal */
  constructor(made: Made);
  constructor(from: HabitsConfig | Made = {}) {
    super(from instanceof Made ? from : make(from), wasm.forecase_habits_free);
  }

  /** Reads a model file from any platform. */
  static fromBytes(file: Uint8Array | ArrayBuffer): Habits {
    return new Habits(load(file, (data, size, out) => wasm.forecase_habits_from_bytes(data, size, out)));
  }

  /** The bytes of a model file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return save(this, wasm.forecase_habits_to_bytes);
  }

  clone(): Habits {
    return new Habits(new Made((out) => wasm.forecase_habits_clone(this.address, out)));
  }

  /** Records a choice. Call it once for each, and not on every frame. */
  observe(player: Player, given: string, action: string): void {
    const habits = this.begin();
    const who = u64(player, "player");
    answered(wasm.forecase_habits_observe(habits, who, writeText(given, "given"), writeText(action, "action")));
  }

  /** The likeliest action, or null with no event of the player's and no seed that applies. */
  predict(player: Player, given: string, out = new Habit()): Habit | null {
    const habits = this.begin();
    const choice = reserve(abi.Choice.SIZE);
    const count = reserve(4);
    answered(wasm.forecase_habits_guesses(habits, u64(player, "player"), writeText(given, "given"), choice, 1, count));
    return getU32(count) > 0 ? getChoice(choice, given, out) : null;
  }

  /** Every action that the player may take, the likeliest first. */
  guesses(player: Player, given: string, out = new List<Habit>()): List<Habit> {
    const habits = this.begin();
    const found = reserve(MOST * abi.Choice.SIZE);
    const count = reserve(4);
    answered(
      wasm.forecase_habits_guesses(habits, u64(player, "player"), writeText(given, "given"), found, MOST, count),
    );
    out.resize(getU32(count), Habit);
    for (let index = 0; index < out.length; index++) getChoice(found + index * abi.Choice.SIZE, given, out.get(index));
    return out;
  }

  /** The player's real habits, the strongest first. */
  list(player: Player, out = new List<Habit>()): List<Habit> {
    const habits = this.begin();
    const found = reserve(MOST * abi.Habit.SIZE);
    const count = reserve(4);
    answered(wasm.forecase_habits_list(habits, u64(player, "player"), found, MOST, count));
    out.resize(getU32(count), Habit);
    for (let index = 0, at = found; index < out.length; index++, at += abi.Habit.SIZE) {
      getChoice(at + abi.Habit.choice, readText(getU32(at + abi.Habit.given)), out.get(index));
    }
    return out;
  }

  /** Expects an action of every player, as if each had done it `count` times in `total`. */
  seed(given: string, action: string, count: number, total: number): void {
    const habits = this.begin();
    const [literals, name] = [writeText(given, "given"), writeText(action, "action")];
    answered(wasm.forecase_habits_seed(habits, literals, name, u32(count, "count"), u32(total, "total")));
  }

  /** Changes the half-life, for the events that are kept as well as for new ones. */
  setHalfLife(occasions: number): void {
    answered(wasm.forecase_habits_set_half_life(this.address, occasions));
  }

  /** The number that `Tracker.playerNamed` gives. */
  playerNamed(name: string): Player {
    const habits = this.begin();
    const player = reserve(8);
    answered(wasm.forecase_habits_player_named(habits, writeText(name, "name"), player));
    return getPlayer(player);
  }

  /** The players who are kept, the longest unseen first. It makes an array. */
  players(): Player[] {
    for (let room = 256; ; room *= 2) {
      const habits = this.begin();
      const found = reserve(8 * room);
      const count = reserve(4);
      answered(wasm.forecase_habits_players(habits, found, room, count));
      if (getU32(count) < room) return Array.from({ length: getU32(count) }, (_, at) => getPlayer(found + 8 * at));
    }
  }

  /** Removes a player, their name and their events. */
  forget(player: Player): void {
    answered(wasm.forecase_habits_forget(this.address, u64(player, "player")));
  }

  /** Adds the players and seeds of another learner. Merge each only once. */
  merge(other: Habits): void {
    answered(wasm.forecase_habits_merge(this.address, addressOf(other, Habits, "other")));
  }
}
