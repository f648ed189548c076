import * as abi from "./abi.js";
import { view } from "./module.js";
import { writeText } from "./text.js";
import { type Player, type Point, setU32, setVec, u32, u64 } from "./values.js";

/** One player at one instant. What is left out, or null, is unknown. */
export interface Sighting {
  /** Game time in seconds: it stops in a pause. */
  time: number;
  player: Player;
  /** Where they are. Turn-based play has no position. */
  position?: Point | null;
  /** In units per second. Left out, it is measured from their positions. */
  velocity?: Point | null;
  /** The direction in which they look, of any length. */
  facing?: Point | null;
  /** Where their opponent is. Left out, it is the nearest observed player of another team. */
  rival?: Point | null;
  /** The velocity of the lift or vehicle that carries them, which is not learned as their own. */
  platform?: Point | null;
  /** Players of one team are not rivals. */
  team?: number | null;
  /** On any scale. */
  health?: number | null;
  /** On any scale. */
  armor?: number | null;
  /** Whether a shot left since the last sighting. */
  firing?: boolean | null;
  /** The weapon in hand. */
  weapon?: string | null;
  /** What they are doing: a move, an animation state or a turn's choice. */
  action?: string | null;
  /** Anything else that bears on their next action, such as a stance or the phase of a round. */
  context?: string | null;
  /** Tags joined by `;`. `spawn`, `teleport` and `death` break the path; any other is a goal just reached. */
  events?: string | null;
}

/** Fills a struct of zeros. */
export function setSighting(at: number, from: Sighting): void {
  const field = abi.Sighting;
  let flags = optionalVec(at + field.position, from.position, abi.NO_POSITION) ^ abi.NO_POSITION;
  flags |= optionalVec(at + field.velocity, from.velocity, abi.HAS_VELOCITY);
  flags |= optionalVec(at + field.facing, from.facing, abi.HAS_FACING);
  flags |= optionalVec(at + field.rival, from.rival, abi.HAS_RIVAL);
  flags |= optionalVec(at + field.platform, from.platform, abi.HAS_PLATFORM);
  view.setFloat64(at + field.time, from.time, true);
  view.setBigUint64(at + field.player, u64(from.player, "player"), true);
  if (from.team != null) {
    setU32(at + field.team, u32(from.team, "team"));
    flags |= abi.HAS_TEAM;
  }
  if (from.health != null) {
    view.setFloat64(at + field.health, from.health, true);
    flags |= abi.HAS_HEALTH;
  }
  if (from.armor != null) {
    view.setFloat64(at + field.armor, from.armor, true);
    flags |= abi.HAS_ARMOR;
  }
  if (from.firing != null) flags |= from.firing ? abi.FIRING : abi.NOT_FIRING;
  setU32(at + field.flags, flags);
  if (from.weapon != null) setU32(at + field.weapon, writeText(from.weapon, "weapon"));
  if (from.action != null) setU32(at + field.action, writeText(from.action, "action"));
  if (from.context != null) setU32(at + field.context, writeText(from.context, "context"));
  if (from.events != null) setU32(at + field.events, writeText(from.events, "events"));
}

function optionalVec(at: number, point: Point | null | undefined, flag: number): number {
  if (point == null) return 0;
  setVec(at, point);
  return flag;
}
