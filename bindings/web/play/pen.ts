import { TAU, type Vec } from "./geometry.js";

/** Red, green and blue. The page's style sheet has the same colours. */
export const COLOURS = {
  learner: "255 92 157",
  linear: "255 190 85",
  light: "94 240 210",
  player: "238 242 255",
  floor: "120 140 220",
};
export type Colour = keyof typeof COLOURS;

/** From the arena's middle to the canvas's edge. */
const REACH = 385;

const paint = (colour: Colour, alpha: number): string => `rgb(${COLOURS[colour]} / ${alpha})`;

/** Draws simple shapes of light on a square canvas, in the arena's coordinates. */
export class Pen {
  readonly context: CanvasRenderingContext2D;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
  }

  toArena({ clientX, clientY }: PointerEvent): Vec {
    const { left, top, width } = this.context.canvas.getBoundingClientRect();
    return { x: REACH * ((2 * (clientX - left)) / width - 1), y: REACH * ((2 * (clientY - top)) / width - 1) };
  }

  /** Empties the canvas, and fits it to the screen's pixels. */
  clear(): void {
    const { context } = this;
    const size = Math.round(context.canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (context.canvas.width !== size || context.canvas.height !== size) {
      context.canvas.width = context.canvas.height = size;
    }
    context.setTransform(size / (2 * REACH), 0, 0, size / (2 * REACH), size / 2, size / 2);
    context.clearRect(-REACH, -REACH, 2 * REACH, 2 * REACH);
    context.lineCap = context.lineJoin = "round";
  }

  disc(centre: Vec, radius: number, colour: Colour, alpha: number): void {
    this.#fillCircle(centre, radius, paint(colour, alpha));
  }

  glow(centre: Vec, radius: number, colour: Colour, alpha: number): void {
    const gradient = this.context.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, radius);
    for (const stop of [0, 0.25, 0.5, 0.75, 1]) gradient.addColorStop(stop, paint(colour, alpha * (1 - stop) ** 2));
    this.context.globalCompositeOperation = "lighter";
    this.#fillCircle(centre, radius, gradient);
    this.context.globalCompositeOperation = "source-over";
  }

  /** A circle, or this share of one, clockwise from the top. */
  ring(centre: Vec, radius: number, width: number, colour: Colour, alpha: number, share = 1): void {
    this.context.beginPath();
    this.context.arc(centre.x, centre.y, radius, -TAU / 4, TAU * (share - 1 / 4));
    this.#stroke(width, paint(colour, alpha));
  }

  line(points: readonly Vec[], width: number, colour: Colour, alpha: number): void {
    this.#trace(points);
    this.#stroke(width, paint(colour, alpha));
  }

  /** A smooth line through the first and last points, and near the others. */
  curve(points: readonly Vec[], width: number, colour: Colour, alpha: number): void {
    const { context } = this;
    context.beginPath();
    context.moveTo(points[0].x, points[0].y);
    for (let index = 1; index < points.length - 1; index++) {
      const [bend, next] = [points[index], points[index + 1]];
      const share = index === points.length - 2 ? 1 : 0.5;
      context.quadraticCurveTo(bend.x, bend.y, bend.x + (next.x - bend.x) * share, bend.y + (next.y - bend.y) * share);
    }
    this.#stroke(width, paint(colour, alpha));
  }

  dashes(points: readonly Vec[], width: number, colour: Colour, alpha: number): void {
    this.context.setLineDash([5, 9]);
    this.line(points, width, colour, alpha);
    this.context.setLineDash([]);
  }

  /** A line that fades in from its tail to its head. */
  streak(tail: Vec, head: Vec, width: number, colour: Colour): void {
    const gradient = this.context.createLinearGradient(tail.x, tail.y, head.x, head.y);
    gradient.addColorStop(0, paint(colour, 0));
    gradient.addColorStop(1, paint(colour, 0.9));
    this.#trace([tail, head]);
    this.#stroke(width, gradient);
  }

  label(text: string, centre: Vec, colour: Colour, alpha: number): void {
    this.context.font = "600 14px Inter, system-ui, sans-serif";
    this.context.textAlign = "center";
    this.context.fillStyle = paint(colour, alpha);
    this.context.fillText(text, centre.x, centre.y + 5);
  }

  /** Draws only within a circle round the middle. */
  within(radius: number, draw: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.arc(0, 0, radius, 0, TAU);
    this.context.clip();
    draw();
    this.context.restore();
  }

  #trace(points: readonly Vec[]): void {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(point.x, point.y);
  }

  #stroke(width: number, style: string | CanvasGradient): void {
    this.context.lineWidth = width;
    this.context.strokeStyle = style;
    this.context.stroke();
  }

  #fillCircle(centre: Vec, radius: number, style: string | CanvasGradient): void {
    this.context.beginPath();
    this.context.arc(centre.x, centre.y, radius, 0, TAU);
    this.context.fillStyle = style;
    this.context.fill();
  }
}
