// Lines, rings and labels on a canvas, in the colours of the style sheet.

import { freshContext } from "../templates/page.js";

/** @import { Spot } from "./film.js" */
/** @typedef {{ width?: number, alpha?: number, dash?: number[] }} Stroke */

/** The height of a label, and its distance from its spot, in pixels. */
const [LABEL_HEIGHT, LABEL_GAP] = [15, 8];

export class Pen {
  /**
   * Clears the canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {(spot: Spot) => number[]} pixel
   */
  constructor(canvas, pixel) {
    this.pixel = pixel;
    this.style = getComputedStyle(canvas);
    this.context = freshContext(canvas);
    Object.assign(this.context, { lineCap: "round", lineJoin: "round", textBaseline: "top", font: `600 12px ${this.style.fontFamily}` });
    /** @type {{ spot: Spot, text: string, colour: string, rank: number }[]} */
    this.labels = [];
    /** @type {DOMRect[]} Where no label may go. */
    this.taken = [];
  }

  /** @type {(path: Spot[], percent: number) => void} */
  route(path, percent) {
    this.curve(path, "routes", { alpha: 0.55 + percent / 220, width: 2 + percent / 16 });
  }

  /** @param {Spot[]} path */
  lead(path) {
    this.curve(path, "linear", { dash: [2, 6] });
    this.ring(path[path.length - 1], 5, "linear");
  }

  /** @param {Spot[]} path */
  truth(path) {
    if (!path.length) return;
    this.curve(path, "truth");
    this.ring(path[path.length - 1], 5, "truth");
  }

  /**
   * A smooth line from the first spot to the last.
   * @type {(spots: Spot[], colour: string, stroke?: Stroke) => void}
   */
  curve(spots, colour, stroke) {
    const pixels = spots.map(this.pixel);
    this.context.beginPath();
    this.context.moveTo(pixels[0][0], pixels[0][1]);
    pixels.slice(1).forEach(([x, y], index) => {
      const [nextX, nextY] = pixels[index + 2] ?? [x, y];
      this.context.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    });
    this.outline(colour, stroke);
  }

  /** @type {(spot: Spot, radius: number, colour: string, stroke?: Stroke) => void} */
  ring(spot, radius, colour, stroke) {
    this.circle(spot, radius);
    this.outline(colour, stroke);
  }

  /** @type {(spot: Spot, radius: number, colour: string, alpha?: number) => void} */
  disc(spot, radius, colour, alpha = 1) {
    this.circle(spot, radius);
    Object.assign(this.context, { fillStyle: this.colour(colour), globalAlpha: alpha }).fill();
  }

  /**
   * Asks `writeLabels` for a label. Those of higher rank have first pick of the room.
   * @type {(spot: Spot, text: string, colour: string, rank: number) => void}
   */
  label(spot, text, colour, rank) {
    this.labels.push({ spot, text, colour, rank });
  }

  /** @type {(spot: Spot, radius: number) => void} */
  keepClear(spot, radius) {
    const [x, y] = this.pixel(spot);
    this.taken.push(new DOMRect(x - radius, y - radius, 2 * radius, 2 * radius));
  }

  /** Writes each label at a free corner of its spot, or leaves it out if none is free. */
  writeLabels() {
    const { context, taken } = this;
    const isFree = (/** @type {DOMRect} */ box) =>
      box.right < context.canvas.clientWidth &&
      taken.every((other) => box.right < other.left || other.right < box.left || box.bottom < other.top || other.bottom < box.top);
    context.setLineDash([]);
    for (const { spot, text, colour } of this.labels.sort((a, b) => b.rank - a.rank)) {
      const [[x, y], { width }] = [this.pixel(spot), context.measureText(text)];
      const [lefts, tops] = [[x + LABEL_GAP, x - LABEL_GAP - width], [y - LABEL_GAP - LABEL_HEIGHT, y + LABEL_GAP]];
      const box = lefts.flatMap((left) => tops.map((top) => new DOMRect(left, top, width, LABEL_HEIGHT))).find(isFree);
      if (!box) continue;
      taken.push(box);
      Object.assign(context, { fillStyle: this.colour(colour), strokeStyle: this.colour("stage"), globalAlpha: 1, lineWidth: 4 });
      context.strokeText(text, box.x, box.y);
      context.fillText(text, box.x, box.y);
    }
  }

  /** @type {(spot: Spot, radius: number) => void} */
  circle(spot, radius) {
    const [x, y] = this.pixel(spot);
    this.context.beginPath();
    this.context.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  }

  /** @type {(colour: string, stroke?: Stroke) => void} */
  outline(colour, { width = 2, alpha = 1, dash = [] } = {}) {
    this.context.setLineDash(dash);
    Object.assign(this.context, { strokeStyle: this.colour(colour), globalAlpha: alpha, lineWidth: width }).stroke();
  }

  /** @param {string} name A custom property of the style sheet. */
  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }
}
