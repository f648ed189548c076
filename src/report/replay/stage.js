// Draws one instant of the film.

import { casesOf, forecastAt, pathAround, placed, routesOf, shotsOf, whereabouts } from "./film.js";
import { Pen } from "./pen.js";

/** @import { Actor, Case, Film, Shown, Spot } from "./film.js" */
/** @typedef {Record<"truth" | "routes" | "radius" | "cases" | "lead", boolean>} Layers */
/**
 * @typedef {object} Scene
 * @property {number} time
 * @property {Actor[]} watched Whose forecasts are drawn.
 * @property {Actor} [subject] Whom the panel is about.
 * @property {Actor} [followed] Whom the camera stays with.
 * @property {Case} [picked] The case that is pointed at in the panel.
 * @property {Case} [visited] The case whose own moment this is.
 * @property {Layers} layers
 */

/** The following camera shows this many horizons of travel across the stage's shorter side. */
const FOLLOW_SPAN = 3.2;
/** The camera rests on the mean of these times around now, in horizons, so that it does not shake. */
const STEADYING = [-0.6, -0.3, 0, 0.3, 0.6, 0.9, 1.2];
const MARGIN = 24;
/** Which labels have first pick of the room. A route adds its percent. */
const RANKS = { other: 0, subject: 1, height: 2, route: 3, case: 200 };

export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Film} film
   */
  constructor(canvas, film) {
    this.canvas = canvas;
    this.film = film;
    this.scale = 1;
    this.pen = new Pen(canvas, (spot) => spot);

    const moments = film.actors.flatMap((actor) => actor.strokes.flat());
    const spots = [...film.walls.flat(), ...moments.map(([, x, y]) => [x, y])];
    /** @param {(a: number, b: number) => number} pick */
    const corner = (pick) => spots.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    this.low = corner(Math.min);
    this.high = corner(Math.max);

    // A trace has no map, but everywhere that anyone went makes a fair picture of one.
    this.ground = new Path2D();
    for (const stroke of film.actors.flatMap((actor) => actor.strokes)) {
      stroke.forEach(([, x, y], index) => (index ? this.ground.lineTo(x, y) : this.ground.moveTo(x, y)));
    }
  }

  /** Whether the whole map is small enough for a forecast to be made out on it. */
  get isCompact() {
    return this.mapScale() > this.followScale() / 2;
  }

  mapScale() {
    const room = [this.canvas.clientWidth, this.canvas.clientHeight];
    const fit = (/** @type {number} */ axis) => (room[axis] - 2 * MARGIN) / (this.high[axis] - this.low[axis] || 1);
    return Math.min(fit(0), fit(1), 2 * this.followScale());
  }

  followScale() {
    return Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / (FOLLOW_SPAN * this.film.travel);
  }

  /** @param {Scene} scene */
  draw({ time, watched, subject, followed, picked, visited, layers }) {
    const shown = watched.flatMap((actor) => {
      const forecast = forecastAt(this.film, actor, time);
      return forecast ? [{ actor, forecast }] : [];
    });
    this.aimCamera(time, followed);
    this.drawMap();
    if (visited?.actor) this.drawVisit(visited.actor, visited);
    for (const one of shown) this.drawForecast(one, layers);
    if (picked) this.drawPicked(picked);
    for (const actor of this.film.actors) this.drawActor(actor, time, actor === subject);
    for (const one of shown.filter(({ actor }) => actor === subject)) this.labelForecast(one, layers);
    this.pen.writeLabels();
  }

  /**
   * @param {number} time
   * @param {Actor | undefined} actor
   */
  aimCamera(time, actor) {
    this.scale = actor ? this.followScale() : this.mapScale();
    let spots = [this.low, this.high];
    if (actor) {
      const near = (/** @type {number} */ share) => {
        const shift = share * this.film.horizon;
        const path = pathAround(actor, time, -shift, shift);
        return path.at(-1) ?? whereabouts(actor, time);
      };
      spots = STEADYING.map(near);
    }
    const mean = (/** @type {number} */ axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
    const left = this.canvas.clientWidth / 2 - mean(0) * this.scale;
    const top = this.canvas.clientHeight / 2 + mean(1) * this.scale;
    this.pen = new Pen(this.canvas, ([x, y]) => [left + x * this.scale, top - y * this.scale]);
  }

  drawMap() {
    const { pen, pen: { context }, scale } = this;
    context.save();
    const [left, top] = pen.pixel([0, 0]);
    context.translate(left, top);
    context.scale(scale, -scale);
    context.fillStyle = pen.colour("wall");
    // One path, so that no seams show between walls that touch.
    context.beginPath();
    for (const [[x0, y0], [x1, y1]] of this.film.walls) context.rect(x0, y0, x1 - x0, y1 - y0);
    context.fill();
    Object.assign(context, { strokeStyle: pen.colour("ground"), globalAlpha: 0.5, lineWidth: 0.9 / scale });
    if (!this.film.walls.length) context.stroke(this.ground);
    context.restore();
  }

  /**
   * @param {Shown} shown
   * @param {Layers} layers
   */
  drawForecast({ actor, forecast }, layers) {
    const { film, pen, scale } = this;
    if (layers.radius) {
      pen.disc(placed(forecast, forecast.centre), forecast.radius * scale, "routes", 0.08);
      pen.ring(placed(forecast, forecast.centre), forecast.radius * scale, "routes", { alpha: 0.45, width: 1 });
    }
    for (const { percent, colour, path } of layers.cases ? casesOf(film, forecast) : []) {
      const alpha = Math.min(0.85, 0.3 + percent / 25);
      pen.curve(path, colour, { alpha, width: 1.2 });
      pen.disc(path[path.length - 1], 2.5, colour, alpha);
    }
    if (layers.lead) pen.lead([forecast.at, placed(forecast, forecast.lead)]);
    if (layers.routes) {
      for (const { percent, path } of routesOf(forecast)) pen.route(path, percent);
      pen.ring(placed(forecast, forecast.aim), film.hitRadius * scale, "aim", { dash: [5, 5], width: 1.5 });
    }
    if (layers.truth) pen.truth(pathAround(actor, forecast.time, 0, film.horizon));
  }

  /**
   * @param {Shown} shown
   * @param {Layers} layers
   */
  labelForecast({ forecast }, layers) {
    for (const { percent, path } of layers.routes ? routesOf(forecast) : []) {
      this.pen.label(path[path.length - 1], `${percent}%`, "aim", RANKS.route + percent);
    }
    for (const { spot, colour, height } of shotsOf(this.film, forecast)) {
      const isLead = colour === "linear";
      if (height && (isLead ? layers.lead : layers.routes)) this.pen.label(spot, height, isLead ? colour : "aim", RANKS.height);
    }
  }

  /** @param {Case} picked */
  drawPicked({ number, colour, path }) {
    this.pen.curve(path, "stage", { width: 8 });
    this.pen.curve(path, colour, { width: 4 });
    this.pen.disc(path[path.length - 1], 5, colour);
    this.pen.label(path[path.length - 1], `Case ${number}`, colour, RANKS.case);
  }

  /**
   * @param {Actor} actor
   * @param {Case} visited
   */
  drawVisit(actor, { colour, time }) {
    const path = pathAround(actor, time, 0, this.film.horizon);
    if (!path.length) return;
    this.pen.curve(path, colour, { alpha: 0.6, width: 14 });
    this.pen.label(path[path.length - 1], "The case, as it happened", colour, RANKS.case);
  }

  /**
   * @param {Actor} actor
   * @param {number} time
   * @param {boolean} isSubject
   */
  drawActor(actor, time, isSubject) {
    const trail = pathAround(actor, time, 2 * this.film.horizon, 0);
    const [here, colour] = [trail.at(-1), isSubject ? "truth" : "other"];
    if (!here) return;
    this.pen.curve(trail, colour, { alpha: 0.22, width: 3 });
    this.pen.disc(here, 9, "stage");
    this.pen.disc(here, 7, colour);
    if (isSubject) this.pen.keepClear(here, 7);
    this.pen.label(here, actor.name, colour, isSubject ? RANKS.subject : RANKS.other);
  }
}
