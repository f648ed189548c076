import * as abi from "./abi.js";
import { Handle, Made } from "./handle.js";
import { view, wasm } from "./module.js";
import { reserve, zeroed } from "./scratch.js";
import { answered } from "./status.js";
import { writeText } from "./text.js";
import {
  assertKnown,
  getU32,
  getVec,
  type Point,
  setU32,
  setVec,
  u32,
  type Up,
  upCode,
  Vec3,
  writeVec,
} from "./values.js";

/** A navmesh in the game's own axes and unit. Only the vertices and indices are required. */
export interface NavmeshData {
  /** The polygons' corners, which they need not share. */
  vertices: ArrayLike<Point>;
  /** The vertices of each convex polygon in turn, in order round it either way. */
  indices: ArrayLike<number>;
  /** How many indices each polygon has. Left out, all are triangles. */
  sizes?: ArrayLike<number>;
  /** One-way links, such as jumps and drops. Give a two-way link twice. */
  links?: ArrayLike<{ start: Point; end: Point }>;
  /** The polygons that start closed. */
  closed?: ArrayLike<number>;
  /** The highest step between polygons that join. By default, a third of the median edge's length. */
  step?: number;
  /** The same as the tracker's. By default `z`. */
  up?: Up;
}

/** Writes an array, and gives a struct its address and, in the next field, its length. */
function setArray<T>(field: number, items: ArrayLike<T>, size: number, set: (at: number, item: T) => void): void {
  const first = reserve(items.length * size);
  for (let index = 0; index < items.length; index++) set(first + index * size, items[index]);
  setU32(field, first);
  setU32(field + 4, items.length);
}

function make(data: NavmeshData): Made {
  assertKnown(data, ["vertices", "indices", "sizes", "links", "closed", "step", "up"]);
  return new Made((out) => {
    const field = abi.NavmeshData;
    const at = zeroed(field.SIZE);
    setArray(at + field.vertices, data.vertices, abi.Vec3.SIZE, setVec);
    for (const name of ["indices", "sizes", "closed"] as const) {
      setArray(at + field[name], data[name] ?? [], 4, (to, number) => {
        setU32(to, u32(number, name));
      });
    }
    setArray(at + field.links, data.links ?? [], abi.Link.SIZE, (to, link) => {
      setVec(to + abi.Link.start, link.start);
      setVec(to + abi.Link.end, link.end);
    });
    view.setFloat64(at + field.step, data.step ?? 0, true);
    setU32(at + field.up, upCode(data.up));
    return wasm.forecase_navmesh_new(at, out);
  });
}

/** A level's walkable ground, for `Tracker.setNavmesh`. Polygons count from 0. */
export class Navmesh extends Handle {
  /** Checks and joins the polygons. Call it while the level loads. */
  constructor(data: NavmeshData);
  /** @internal */
  constructor(made: Made);
  constructor(from: NavmeshData | Made) {
    super(from instanceof Made ? from : make(from), wasm.forecase_navmesh_free);
  }

  /** Reads the text of a Wavefront OBJ file: each `f` is a polygon, and each `l` a link. */
  static fromObj(text: string, up?: Up): Navmesh {
    return new Navmesh(new Made((out) => wasm.forecase_navmesh_from_obj(writeText(text, "text"), upCode(up), out)));
  }

  get polygonCount(): number {
    const navmesh = this.begin();
    const count = reserve(4);
    answered(wasm.forecase_navmesh_polygon_count(navmesh, count));
    return getU32(count);
  }

  /** Closes or opens a polygon, like a door. For a tracker's copy, call `Tracker.setClosed`. */
  setClosed(polygon: number, isClosed: boolean): void {
    answered(wasm.forecase_navmesh_set_closed(this.address, u32(polygon, "polygon"), isClosed ? 1 : 0));
  }

  /** The open polygon under a point, or else the nearest one. Null if all are closed. */
  polygonAt(point: Point): number | null {
    const navmesh = this.begin();
    const polygon = reserve(4);
    return answered(wasm.forecase_navmesh_polygon_at(navmesh, writeVec(point), polygon)) ? getU32(polygon) : null;
  }

  /** As `polygonAt`, for the point of the ground. */
  nearestPoint(point: Point, out = new Vec3()): Vec3 | null {
    const navmesh = this.begin();
    const found = reserve(abi.Vec3.SIZE);
    return answered(wasm.forecase_navmesh_nearest_point(navmesh, writeVec(point), found)) ? getVec(found, out) : null;
  }

  /** Whether a straight walk from the ground at `start` ends on the floor under `end`. */
  isClear(start: Point, end: Point): boolean {
    const navmesh = this.begin();
    const isClear = reserve(4);
    answered(wasm.forecase_navmesh_is_clear(navmesh, writeVec(start), writeVec(end), isClear));
    return getU32(isClear) !== 0;
  }

  /** The open polygons that an edge or a link leads to, once for each way there. It makes an array. */
  neighboursOf(polygon: number): number[] {
    for (let room = 64; ; room *= 2) {
      const navmesh = this.begin();
      const found = reserve(4 * room);
      const count = reserve(4);
      answered(wasm.forecase_navmesh_neighbours_of(navmesh, u32(polygon, "polygon"), found, room, count));
      if (getU32(count) < room) return Array.from({ length: getU32(count) }, (_, index) => getU32(found + 4 * index));
    }
  }
}
