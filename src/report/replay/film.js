// The recorded paths and forecasts, as `scene.rs` writes them. Times are in milliseconds, and lengths in grains.

/** @typedef {[x: number, y: number]} Spot */
/** @typedef {[time: number, x: number, y: number]} Moment */
/** @typedef {[label: number, percent: number, truth: number]} Call */
/** @typedef {[miss: number, isHit: boolean]} Miss */
/**
 * @typedef {object} Snapshot
 * @property {number} time
 * @property {Spot} at
 * @property {Spot} centre
 * @property {Spot} aim
 * @property {Spot} lead
 * @property {number} radius
 * @property {[percent: number, ...offsets: number[]][]} routes
 * @property {[percent: number, isPlace: number, age: number, actor: number, ...offsets: number[]][]} cases
 * @property {[tracker: Miss, lead: Miss]} [misses]
 * @property {Call} [goal]
 * @property {Call} [action]
 */
/** @typedef {{ name: string, strokes: Moment[][], forecasts: Snapshot[] }} Actor */
/**
 * @typedef {object} Film
 * @property {number} start
 * @property {number} end
 * @property {number} horizon
 * @property {number} hold
 * @property {number} grain
 * @property {number} travel
 * @property {number} hitRadius
 * @property {[Spot, Spot][]} walls
 * @property {string[]} labels
 * @property {Actor[]} actors
 */

/**
 * The element with this id, which must be of this kind.
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * The index of the last item at or before `time`, or -1.
 * @template Item
 * @param {Item[]} items In order of time.
 * @param {number} time
 * @param {(item: Item) => number} timeOf
 */
export function lastBy(items, time, timeOf) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * The unbroken path that the actor is on at `time`, if they are in sight.
 * @param {Actor} actor
 * @param {number} time
 */
function strokeAt(actor, time) {
  const stroke = actor.strokes[lastBy(actor.strokes, time, (moments) => moments[0][0])];
  return stroke && time <= stroke[stroke.length - 1][0] ? stroke : undefined;
}

/**
 * The place on a path at `time`, or its nearer end.
 * @param {Moment[]} stroke
 * @param {number} time
 * @returns {Spot}
 */
function spotOn(stroke, time) {
  const index = Math.max(0, lastBy(stroke, time, (moment) => moment[0]));
  const [[start, x0, y0], [end, x1, y1]] = [stroke[index], stroke[index + 1] ?? stroke[index]];
  const share = end > start ? Math.max(0, time - start) / (end - start) : 0;
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/**
 * Where the actor is at `time`, or was last seen, or will first be seen.
 * @param {Actor} actor
 * @param {number} time
 */
export function whereabouts(actor, time) {
  return spotOn(actor.strokes[Math.max(0, lastBy(actor.strokes, time, (moments) => moments[0][0]))], time);
}

/**
 * The actor's path from `before` ahead of `time` to `after` it; empty if they are out of sight at `time`.
 * @param {Actor} actor
 * @param {number} time
 * @param {number} before
 * @param {number} after
 * @returns {Spot[]}
 */
export function pathAround(actor, time, before, after) {
  const stroke = strokeAt(actor, time);
  if (!stroke) return [];
  const [first, last] = [time - before, time + after].map((end) => lastBy(stroke, end, (moment) => moment[0]) + 1);
  const between = stroke.slice(first, last).map(([, x, y]) => /** @type {Spot} */ ([x, y]));
  return [spotOn(stroke, time - before), ...between, spotOn(stroke, time + after)];
}

/**
 * The forecast on show at `time`: the latest, unless it is stale or the actor has since left its path.
 * @param {Film} film
 * @param {Actor} actor
 * @param {number} time
 */
export function forecastAt(film, actor, time) {
  const forecast = actor.forecasts[lastBy(actor.forecasts, time, (snapshot) => snapshot.time)];
  const isCurrent = forecast && time - forecast.time <= film.hold;
  return isCurrent && strokeAt(actor, time) === strokeAt(actor, forecast.time) ? forecast : undefined;
}
