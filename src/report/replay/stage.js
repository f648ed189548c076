// Draws one instant of the film.

import { forecastAt, pathAround, whereabouts } from "./film.js";

/** @import { Actor, Film, Snapshot, Spot } from "./film.js" */
/** @typedef {Record<"truth" | "routes" | "radius" | "cases" | "lead", boolean>} Layers */
/** @typedef {{ width?: number, alpha?: number, dash?: number[] }} Pen */

/** The following camera shows this many horizons of travel from top to bottom. */
const FOLLOW_SPAN = 3.2;
/** The camera rests on the mean of these times around now, in horizons, so that it does not shake. */
const STEADYING = [-0.6, -0.3, 0, 0.3, 0.6, 0.9, 1.2];
const MARGIN = 44;

/**
 * Clears a canvas, sizes it for the screen, and returns its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Film} film
   */
  constructor(canvas, film) {
    this.canvas = canvas;
    this.film = film;
    this.style = getComputedStyle(canvas);
    this.context = freshContext(canvas);
    this.scale = 1;
    /** @type {Spot} */
    this.middle = [0, 0];
    /** @type {Spot} */
    this.size = [0, 0];

    const moments = film.actors.flatMap((actor) => actor.strokes.flat());
    const spots = [...film.walls.flat(), ...moments.map(([, x, y]) => [x, y])];
    /** @param {(a: number, b: number) => number} pick */
    const corner = (pick) => spots.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    this.low = corner(Math.min);
    this.high = corner(Math.max);

    // A trace has no map, but everywhere that anyone went makes a fair picture of one.
    this.ground = new Path2D();
    for (const stroke of film.walls.length ? [] : film.actors.flatMap((actor) => actor.strokes)) {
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
    return this.canvas.clientHeight / (FOLLOW_SPAN * this.film.travel);
  }

  /**
   * @param {number} time
   * @param {Actor | undefined} chosen The actor whose forecast is drawn; everyone's, if there is none.
   * @param {boolean} follows Whether the camera stays with the chosen actor.
   * @param {Layers} layers
   */
  draw(time, chosen, follows, layers) {
    this.context = freshContext(this.canvas);
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    Object.assign(this.context, { lineCap: "round", lineJoin: "round", font: `600 12px ${this.style.fontFamily}` });
    this.aimCamera(time, follows ? chosen : undefined);
    this.drawMap();
    for (const actor of chosen ? [chosen] : this.film.actors) {
      const forecast = forecastAt(this.film, actor, time);
      if (forecast) this.drawForecast(actor, forecast, layers);
    }
    for (const actor of this.film.actors) this.drawActor(actor, time, actor === (chosen ?? actor));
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
    this.middle = [mean(0), mean(1)];
  }

  drawMap() {
    const { context, scale } = this;
    context.save();
    context.translate(...this.pixel([0, 0]));
    context.scale(scale, -scale);
    context.fillStyle = this.colour("wall");
    // One path, so that no seams show between walls that touch.
    context.beginPath();
    for (const [[x0, y0], [x1, y1]] of this.film.walls) context.rect(x0, y0, x1 - x0, y1 - y0);
    context.fill();
    Object.assign(context, { strokeStyle: this.colour("ground"), globalAlpha: 0.5, lineWidth: 0.9 / scale });
    context.stroke(this.ground);
    context.restore();
  }

  /**
   * @param {Actor} actor
   * @param {Snapshot} forecast
   * @param {Layers} layers
   */
  drawForecast(actor, forecast, layers) {
    const { at } = forecast;
    /** @type {(offset: number[]) => Spot} */
    const placed = ([x, y]) => [at[0] + x, at[1] + y];
    /** @type {(offsets: number[]) => Spot[]} */
    const path = (offsets) => [at, ...offsets.flatMap((x, index) => (index % 2 ? [] : [placed([x, offsets[index + 1]])]))];

    if (layers.radius) {
      this.disc(placed(forecast.centre), forecast.radius * this.scale, "radius", 0.06);
      this.ring(placed(forecast.centre), forecast.radius * this.scale, "radius", { alpha: 0.35, width: 1 });
    }
    for (const [percent, isPlace, , , ...offsets] of layers.cases ? forecast.cases : []) {
      const [colour, alpha] = [isPlace ? "place" : "motion", Math.min(0.85, 0.3 + percent / 25)];
      this.curve(path(offsets), colour, { alpha, width: 1.2 });
      this.disc(placed(offsets.slice(-2)), 2.5, colour, alpha);
    }
    if (layers.lead) {
      this.curve(path(forecast.lead), "linear", { dash: [2, 6] });
      this.ring(placed(forecast.lead), 5, "linear");
    }
    for (const [percent, ...offsets] of layers.routes ? forecast.routes : []) {
      this.curve(path(offsets), "routes", { alpha: 0.45 + percent / 200, width: 2 + percent / 14 });
    }
    if (layers.routes) this.ring(placed(forecast.aim), this.film.hitRadius * this.scale, "routes", { dash: [5, 5], width: 1.5 });
    const truth = layers.truth ? pathAround(actor, forecast.time, 0, this.film.horizon) : [];
    if (truth.length) {
      this.curve(truth, "truth");
      this.ring(truth[truth.length - 1], 5, "truth");
    }
    for (const [percent, ...offsets] of layers.routes ? forecast.routes : []) {
      this.label(placed(offsets.slice(-2)), `${percent}%`, "routes", 18);
    }
  }

  /**
   * @param {Actor} actor
   * @param {number} time
   * @param {boolean} isChosen
   */
  drawActor(actor, time, isChosen) {
    const trail = pathAround(actor, time, 2 * this.film.horizon, 0);
    const [here, colour] = [trail.at(-1), isChosen ? "truth" : "other"];
    if (!here) return;
    this.curve(trail, colour, { alpha: 0.22, width: 3 });
    this.disc(here, 9, "stage", 1);
    this.disc(here, 7, colour, 1);
    this.label(here, actor.name, colour, -10);
  }

  /**
   * A smooth line from the first spot to the last.
   * @param {Spot[]} spots
   * @param {string} colour
   * @param {Pen} [pen]
   */
  curve(spots, colour, pen) {
    const pixels = spots.map((spot) => this.pixel(spot));
    this.context.beginPath();
    this.context.moveTo(...pixels[0]);
    pixels.slice(1).forEach(([x, y], index) => {
      const [nextX, nextY] = pixels[index + 2] ?? [x, y];
      this.context.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    });
    this.outline(colour, pen);
  }

  /** @type {(spot: Spot, radius: number, colour: string, pen?: Pen) => void} */
  ring(spot, radius, colour, pen) {
    this.circle(spot, radius);
    this.outline(colour, pen);
  }

  /** @type {(spot: Spot, radius: number, colour: string, alpha: number) => void} */
  disc(spot, radius, colour, alpha) {
    this.circle(spot, radius);
    Object.assign(this.context, { fillStyle: this.colour(colour), globalAlpha: alpha }).fill();
  }

  /** @type {(spot: Spot, text: string, colour: string, drop: number) => void} */
  label(spot, text, colour, drop) {
    const [x, y] = this.pixel(spot);
    Object.assign(this.context, { fillStyle: this.colour(colour), strokeStyle: this.colour("stage"), globalAlpha: 1, lineWidth: 4 });
    this.context.setLineDash([]);
    this.context.strokeText(text, x + 10, y + drop);
    this.context.fillText(text, x + 10, y + drop);
  }

  /** @type {(spot: Spot, radius: number) => void} */
  circle(spot, radius) {
    this.context.beginPath();
    this.context.arc(...this.pixel(spot), Math.max(0, radius), 0, 2 * Math.PI);
  }

  /** @type {(colour: string, pen?: Pen) => void} */
  outline(colour, { width = 2, alpha = 1, dash = [] } = {}) {
    this.context.setLineDash(dash);
    Object.assign(this.context, { strokeStyle: this.colour(colour), globalAlpha: alpha, lineWidth: width }).stroke();
  }

  /** @type {(spot: Spot) => Spot} */
  pixel([x, y]) {
    return [this.size[0] / 2 + (x - this.middle[0]) * this.scale, this.size[1] / 2 - (y - this.middle[1]) * this.scale];
  }

  /** @param {string} name A custom property of the style sheet. */
  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }
}
