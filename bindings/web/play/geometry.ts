/** A point or a vector, from the arena's middle, with y down. */
export interface Vec {
  x: number;
  y: number;
}

export const TAU = 2 * Math.PI;

export const polar = (angle: number, radius: number): Vec => ({
  x: radius * Math.cos(angle),
  y: radius * Math.sin(angle),
});
export const plus = (a: Vec, b: Vec, scale = 1): Vec => ({ x: a.x + b.x * scale, y: a.y + b.y * scale });
export const minus = (a: Vec, b: Vec): Vec => plus(a, b, -1);
export const scaled = (a: Vec, scale: number): Vec => ({ x: a.x * scale, y: a.y * scale });
export const dot = (a: Vec, b: Vec): number => a.x * b.x + a.y * b.y;
export const length = (a: Vec): number => Math.hypot(a.x, a.y);
export const distance = (a: Vec, b: Vec): number => length(minus(a, b));
export const angleOf = (a: Vec): number => Math.atan2(a.y, a.x);
export const limited = (a: Vec, most: number): Vec => scaled(a, Math.min(1, most / length(a)));

/** The smaller turn from one angle to another. Clockwise on the screen is positive. */
export const turnBetween = (from: number, to: number): number => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** How near the segment between two points passes to the origin. */
export function closestApproach(from: Vec, to: Vec): number {
  const step = minus(to, from);
  const along = -dot(from, step) / (dot(step, step) || 1);
  return length(plus(from, step, Math.min(1, Math.max(0, along))));
}
