import * as abi from "./abi.js";
import { getWhereabouts, type Whereabouts } from "./answers.js";
import { Handle, Made } from "./handle.js";
import { List } from "./list.js";
import { view, wasm } from "./module.js";
import { reserve, zeroed } from "./scratch.js";
import { answered } from "./status.js";
import { type Point, setVec, u32 } from "./values.js";

const MOST_PLACES = 16;
const MOST_CELLS = 4096;

/** What a guard sees to be empty. With a navmesh, it holds only the ground that they could walk straight to. */
export interface Sight {
  /** Where the guard is. */
  position: Point;
  /** How far they see. */
  range: number;
  /** The way that they look, of any length. Left out, they see all round. */
  facing?: Point;
  /** The cone's whole angle, in radians. Left out, they see all round. */
  angle?: number;
}

export function writeSights(sights: readonly Sight[]): number {
  const first = zeroed(u32(sights.length, "sights.length") * abi.Sight.SIZE);
  for (let index = 0, at = first; index < sights.length; index++, at += abi.Sight.SIZE) {
    const sight = sights[index];
    setVec(at + abi.Sight.position, sight.position);
    view.setFloat64(at + abi.Sight.range, sight.range, true);
    if (sight.facing) setVec(at + abi.Sight.facing, sight.facing);
    view.setFloat64(at + abi.Sight.angle, sight.angle ?? 0, true);
  }
  return first;
}

/** Where a player who has left sight may be. Keep one for each hunt, and start it again for the next. */
export class Search extends Handle {
  /** A search for `Tracker.startSearch` to start. */
  constructor() {
    super(new Made((out) => wasm.forecase_search_new(out)), wasm.forecase_search_free);
  }

  /**
   * Up to `most` places to look, and at most 16, the likeliest first. Each has the chance that the player is within the
   * radius of it and of no earlier one.
   */
  places(radius: number, most: number, out = new List<Whereabouts>()): List<Whereabouts> {
    const search = this.begin();
    const room = Math.min(u32(most, "most"), MOST_PLACES);
    const places = reserve(room * abi.Whereabouts.SIZE);
    const count = reserve(4);
    answered(wasm.forecase_search_places(search, radius, places, room, count));
    return getWhereabouts(places, count, out);
  }

  /** The belief's cells. Their order holds until the next start. */
  cells(out = new List<Whereabouts>()): List<Whereabouts> {
    const search = this.begin();
    const cells = reserve(MOST_CELLS * abi.Whereabouts.SIZE);
    const count = reserve(4);
    answered(wasm.forecase_search_cells(search, cells, MOST_CELLS, count));
    return getWhereabouts(cells, count, out);
  }

  /** Tells the next step that a cell is seen to be empty, by the game's own test of sight. */
  markEmpty(cell: number): void {
    answered(wasm.forecase_search_mark_empty(this.address, u32(cell, "cell")));
  }
}
