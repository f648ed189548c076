import * as abi from "./abi.js";
import { addressOf, Handle, load, Made, save } from "./handle.js";
import { view, wasm } from "./module.js";
import { Navmesh } from "./navmesh.js";
import { reserve, zeroed } from "./scratch.js";
import { setSighting, type Sighting } from "./sighting.js";
import { answered } from "./status.js";
import { readText, writeText } from "./text.js";
import { assertKnown, getU32, getVec, setU32, setVec, u32, u64, upCode, Vec3 } from "./values.js";
import type { Player, Point, Up } from "./values.js";

/** A shadow's settings. Each has a default. */
export interface ShadowConfig {
  /** By default `z`. */
  up?: Up;
  /** The least seconds between the frames that it keeps. By default 0.05. */
  interval?: number;
  /** The seconds of the latest play whose proportions it keeps to. By default 300. */
  memory?: number;
  /** Frames kept. By default 16,384. */
  capacity?: number;
  /** Everyone who may be in sight at once. By default 64. */
  players?: number;
  /** Bodies that it may play at once. By default 4. */
  bodies?: number;
  /** The same seed and sightings give the same controls. */
  seed?: number | bigint;
}

/** A button or an axis of the game's own. A button is 1 while it is held. */
export interface Input {
  name: string;
  value: number;
}

/** What a designer wants of one body. With neither, it is free. */
export interface Order {
  /** It goes here, and stays near. */
  place?: Point;
  /** It plays against this observed player, in place of the ball or the nearest rival. */
  target?: Player;
}

/** What one body should do until the next frame. */
export class Controls {
  /** Units a second. A game with its own gravity takes the level part, and `jump`. */
  readonly velocity = new Vec3();
  /** The unit direction to face. */
  readonly facing = new Vec3();
  jump = false;
  fire = false;
  /** Whether it is what the player did here, or in a like situation elsewhere, or a way off an obstacle. */
  source: "place" | "situation" | "unstuck" = "place";
  /** The weapon to hold. */
  weapon: string | null = null;
  /** The move to be in. */
  action: string | null = null;
}

const NO_INPUTS: readonly Input[] = [];

function make(config: ShadowConfig): Made {
  assertKnown(config, ["up", "interval", "memory", "capacity", "players", "bodies", "seed"]);
  return new Made((out) => {
    const field = abi.ShadowConfig;
    const at = zeroed(field.SIZE);
    setU32(at + field.up, upCode(config.up));
    view.setBigUint64(at + field.seed, u64(config.seed ?? 0, "seed"), true);
    for (const name of ["interval", "memory"] as const) view.setFloat64(at + field[name], config[name] ?? 0, true);
    for (const name of ["capacity", "players", "bodies"] as const)
      setU32(at + field[name], u32(config[name] ?? 0, name));
    return wasm.forecase_shadow_new(at, out);
  });
}

/** Learns to play like the people whom it watches, and plays bodies of its own. */
export class Shadow extends Handle {
  /** A shadow that has seen nothing. */
  constructor(config?: ShadowConfig);
  /** @internal */
  constructor(made: Made);
  constructor(from: ShadowConfig | Made = {}) {
    super(from instanceof Made ? from : make(from), wasm.forecase_shadow_free);
  }

  /** Reads a model file from any platform. */
  static fromBytes(file: Uint8Array | ArrayBuffer): Shadow {
    return new Shadow(load(file, (data, size, out) => wasm.forecase_shadow_from_bytes(data, size, out)));
  }

  /** The bytes of a model file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return save(this, wasm.forecase_shadow_to_bytes);
  }

  /** Whether it has watched enough to play. */
  get isReady(): boolean {
    const shadow = this.begin();
    const isReady = reserve(4);
    answered(wasm.forecase_shadow_is_ready(shadow, isReady));
    return getU32(isReady) !== 0;
  }

  /** Learns from a player from now on. Watching several people pools them. */
  watch(player: Player): void {
    answered(wasm.forecase_shadow_watch(this.address, u64(player, "player")));
  }

  /** Stops watching or playing a player. What was learned from them stays. */
  leave(player: Player): void {
    answered(wasm.forecase_shadow_leave(this.address, u64(player, "player")));
  }

  /** Takes one sighting, with that player's inputs. Give it everyone on each frame, its own bodies too. */
  observe(sighting: Sighting, inputs = NO_INPUTS): void {
    const shadow = this.begin();
    const seen = zeroed(abi.Sighting.SIZE);
    const first = reserve(u32(inputs.length, "inputs.length") * abi.Input.SIZE);
    setSighting(seen, sighting);
    for (let index = 0, at = first; index < inputs.length; index++, at += abi.Input.SIZE) {
      setU32(at + abi.Input.name, writeText(inputs[index].name, "name"));
      view.setFloat32(at + abi.Input.value, inputs[index].value, true);
    }
    answered(wasm.forecase_shadow_observe(shadow, seen, first, inputs.length));
  }

  /** What a body should do next. Null until the shadow is ready, and while the body is unseen or dead. */
  play(body: Player, out = new Controls()): Controls | null {
    const shadow = this.begin();
    const field = abi.Controls;
    const at = reserve(field.SIZE);
    if (!answered(wasm.forecase_shadow_play(shadow, u64(body, "body"), at))) return null;
    const source = getU32(at + field.source);
    getVec(at + field.velocity, out.velocity);
    getVec(at + field.facing, out.facing);
    out.jump = getU32(at + field.jump) !== 0;
    out.fire = getU32(at + field.fire) !== 0;
    out.source = source === abi.SOURCE_PLACE ? "place" : source === abi.SOURCE_UNSTUCK ? "unstuck" : "situation";
    out.weapon = readText(at + field.weapon) || null;
    out.action = readText(at + field.action) || null;
    return out;
  }

  /** The value that a body should give an input on this frame. It is 0 where there are no controls. */
  input(body: Player, name: string): number {
    const shadow = this.begin();
    const value = reserve(4);
    answered(wasm.forecase_shadow_input(shadow, u64(body, "body"), writeText(name, "name"), value));
    return view.getFloat32(value, true);
  }

  /** Gives a body an order, which holds until the next. */
  steer(body: Player, { place, target }: Order): void {
    const shadow = this.begin();
    const at = zeroed(abi.Order.SIZE);
    if (place) setVec(at + abi.Order.place, place);
    view.setBigUint64(at + abi.Order.target, u64(target ?? 0, "target"), true);
    setU32(at + abi.Order.has_place, place ? 1 : 0);
    setU32(at + abi.Order.has_target, target == null ? 0 : 1);
    answered(wasm.forecase_shadow_steer(shadow, u64(body, "body"), at));
  }

  /** Sets a body's skill, from 0 to 1, which is the watched player's own. */
  setSkill(body: Player, skill: number): void {
    answered(wasm.forecase_shadow_set_skill(this.address, u64(body, "body"), skill));
  }

  /** Keeps its bodies to a copy of the navmesh. Null takes it away. */
  setNavmesh(navmesh: Navmesh | null): void {
    answered(wasm.forecase_shadow_set_navmesh(this.address, navmesh ? addressOf(navmesh, Navmesh, "navmesh") : 0));
  }

  /** Closes or opens a polygon of the shadow's navmesh, like a door. */
  setClosed(polygon: number, isClosed: boolean): void {
    answered(wasm.forecase_shadow_set_closed(this.address, u32(polygon, "polygon"), isClosed ? 1 : 0));
  }

  /** Ends the match, drops the navmesh, and moves to the named level. */
  changeLevel(name: string): void {
    answered(wasm.forecase_shadow_change_level(this.begin(), writeText(name, "name")));
  }

  /** Ends everyone's path, so that the clock may start again. */
  endMatch(): void {
    answered(wasm.forecase_shadow_end_match(this.address));
  }
}
