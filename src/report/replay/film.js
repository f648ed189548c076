// The recorded paths and forecasts, as `scene.rs` writes them. Times are in milliseconds, and lengths in grains.

/** @typedef {number[]} Spot Rightwards, upwards, and height if the film has any. */
/** @typedef {[time: number, ...spot: Spot]} Moment */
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
 * @property {[percent: number, kind: number, tenthsAgo: number, actor: number, ...offsets: number[]][]} cases
 * @property {[truth: Spot, misses: [tracker: Miss, lead: Miss]]} [outcome]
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
 * @property {number} axes
 * @property {[Spot, Spot][]} walls
 * @property {string[]} labels
 * @property {Actor[]} actors
 */
/** @typedef {{ actor: Actor, forecast: Snapshot }} Shown A forecast, and whose it is. */
/** @typedef {ReturnType<typeof casesOf>[number]} Case */

/** The name and the colour of each kind of case. */
const KINDS = [["Same move", "motion"], ["Same place", "place"], ["Reversed", "place"]];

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
  const [[start, ...from], [end, ...to]] = [stroke[index], stroke[index + 1] ?? stroke[index]];
  const share = end > start ? Math.max(0, time - start) / (end - start) : 0;
  return from.map((value, axis) => value + (to[axis] - value) * share);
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
  const between = stroke.slice(first, last).map(([, ...spot]) => spot);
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

/**
 * The spot at an offset from where a forecast was made.
 * @param {Snapshot} forecast
 * @param {number[]} offset
 */
export function placed(forecast, offset) {
  return forecast.at.map((value, axis) => value + offset[axis]);
}

/**
 * The path from where a forecast was made, through offsets that are written one after another.
 * @param {Snapshot} forecast
 * @param {number[]} offsets
 */
function pathThrough(forecast, offsets) {
  const starts = [...offsets.keys()].filter((index) => index % forecast.at.length === 0);
  return [forecast.at, ...starts.map((start) => placed(forecast, offsets.slice(start)))];
}

/**
 * A forecast's routes, the likeliest first.
 * @param {Snapshot} forecast
 */
export function routesOf(forecast) {
  return forecast.routes.map(([percent, ...offsets]) => ({ percent, path: pathThrough(forecast, offsets) }));
}

/**
 * A forecast's cases, the weightiest first. Each began at `time`, which may be before the film does.
 * @param {Film} film
 * @param {Snapshot} forecast
 */
export function casesOf(film, forecast) {
  return forecast.cases.map(([percent, kind, tenthsAgo, actor, ...offsets], index) => ({
    number: index + 1,
    percent,
    name: KINDS[kind][0],
    colour: KINDS[kind][1],
    time: forecast.time - 100 * tenthsAgo,
    actor: /** @type {Actor | undefined} */ (film.actors[actor]),
    path: pathThrough(forecast, offsets),
  }));
}

/**
 * How the tracker's aim point and linear lead's did, if the outcome was seen.
 * `height` words the part of a miss that cannot be seen from above, where it matters.
 * @param {Film} film
 * @param {Snapshot} forecast
 */
export function shotsOf(film, forecast) {
  const [truth, misses] = forecast.outcome ?? [[], []];
  const length = (/** @type {number} */ grains) => Number((Math.abs(grains) * film.grain).toPrecision(2));
  return misses.map(([miss, isHit], index) => {
    const [name, colour, aim] = index ? ["Linear lead", "linear", forecast.lead] : ["Tracker", "routes", forecast.aim];
    const [across, along, rise = 0] = aim.map((value, axis) => value - truth[axis]);
    const matters = !isHit && rise && (Math.abs(rise) > miss / 2 || Math.hypot(across, along) < film.hitRadius);
    const height = matters ? `${length(rise)} too ${rise > 0 ? "high" : "low"}` : "";
    return { name, colour, spot: placed(forecast, aim), isHit, miss: length(miss), height };
  });
}
