// The two small plots: a forecast's height in the corner of the stage, and the hits over the slider.

import { element, freshContext } from "../templates/page.js";
import { pathAround, placed, routesOf } from "./film.js";
import { Pen } from "./pen.js";

/** @import { Actor, Film, Shown } from "./film.js" */

/** The width of a bar of the ribbon, with its gap, in pixels. */
const BAR = 8;
/** Pixels around the plot of height. */
const PADDING = 8;
/** What happened is plotted at this many even steps. */
const STEPS = 10;

/**
 * Draws height against time, with the marks of the stage.
 * @param {Film} film
 * @param {Shown | undefined} shown
 */
export function drawHeights(film, shown) {
  const canvas = element("heights", HTMLCanvasElement);
  if (!shown) return void freshContext(canvas);
  const { actor, forecast } = shown;
  const overTime = (/** @type {number[][]} */ path) => path.map((spot, index) => [index / (path.length - 1), spot[2]]);
  const after = (/** @type {number} */ step) => pathAround(actor, forecast.time, 0, (film.horizon * step) / STEPS).slice(-1);
  const truth = overTime([...Array(STEPS + 1).keys()].flatMap(after));
  const lead = overTime([forecast.at, placed(forecast, forecast.lead)]);
  const routes = routesOf(forecast).map(({ percent, path }) => ({ percent, path: overTime(path) }));
  const aim = placed(forecast, forecast.aim)[2];
  const reach = [[1, aim - film.hitRadius], [1, aim + film.hitRadius]];

  const heights = [truth, lead, reach, ...routes.map(({ path }) => path)].flat().map(([, height]) => height);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const [across, up] = [canvas.clientWidth - 2 * PADDING, canvas.clientHeight - 2 * PADDING];
  const pen = new Pen(canvas, ([share, height]) => [PADDING + share * across, PADDING + ((high - height) / (high - low)) * up]);
  pen.curve(reach, "aim", { dash: [3, 4], width: 1.5 });
  for (const { percent, path } of routes) pen.route(path, percent);
  pen.lead(lead);
  pen.truth(truth);
}

/**
 * Draws the share of hits in each stretch of the film.
 * @param {Film} film
 * @param {Actor[]} actors
 */
export function drawRibbon(film, actors) {
  const canvas = element("ribbon", HTMLCanvasElement);
  const context = freshContext(canvas);
  const bars = Array.from({ length: Math.max(1, Math.floor(canvas.clientWidth / BAR)) }, () => ({ shots: 0, hits: 0 }));
  for (const { time, outcome } of actors.flatMap((actor) => actor.forecasts)) {
    if (!outcome) continue;
    const [, [[, isHit]]] = outcome;
    const bar = bars[Math.floor((bars.length * (time - film.start)) / (film.end - film.start + 1))];
    bar.shots += 1;
    bar.hits += Number(isHit);
  }
  Object.assign(context, { fillStyle: getComputedStyle(canvas).getPropertyValue("--routes"), globalAlpha: 0.7 });
  const width = canvas.clientWidth / bars.length;
  bars.forEach(({ shots, hits }, index) => {
    if (shots) context.fillRect(index * width, canvas.clientHeight, width - 2, -1 - ((canvas.clientHeight - 1) * hits) / shots);
  });
}
