// Draws a game.

import { List, type Route } from "forecase";
import { ARENA_RADIUS, PLAYER_RADIUS, RAIL_RADIUS, RELIGHT_SECONDS, RELOAD_SECONDS } from "./game.js";
import type { Burst, Game, Light, Shell, Turret } from "./game.js";
import { length, minus, plus, polar, TAU, type Vec } from "./geometry.js";
import type { Pen } from "./pen.js";

const MIDDLE: Vec = { x: 0, y: 0 };
const AHEAD = 1;
const THREADS = 28;
const POINTS = 11;
/** The player's path is kept in this many steps of this many seconds. */
const TRAIL_STEPS = 900;
const TRAIL_SECONDS = 1 / 30;

export class Scene {
  readonly #pen: Pen;
  readonly #game: Game;
  readonly #samples = new List<Route>();
  /** The sampled paths, eased so that they do not flicker. */
  readonly #threads = Array.from({ length: THREADS }, () => Array.from({ length: POINTS }, () => MIDDLE));
  /** Each light's chance of being next, eased in the same way. */
  readonly #chances = new Map<Light, number>();
  readonly #trail: Vec[] = [];
  #trailTime = 0;

  constructor(pen: Pen, game: Game) {
    this.#pen = pen;
    this.#game = game;
  }

  /** `seconds` have passed since the last picture. */
  draw(seconds: number, showsForecasts: boolean): void {
    const game = this.#game;
    this.#pen.clear();
    this.#drawFloor();
    this.#drawTrail();
    for (const light of game.lights) this.#drawLight(light);
    if (showsForecasts) {
      this.#pen.within(ARENA_RADIUS, () => {
        this.#drawLinearLead();
        this.#drawForecast(seconds);
        this.#drawGoals(seconds);
      });
    }
    for (const turret of game.turrets) this.#drawTurret(turret);
    for (const shell of game.shells) this.#drawShell(shell);
    for (const burst of game.bursts) this.#drawBurst(burst);
    this.#pen.glow(game.position, 52, "player", 0.3);
    this.#pen.ring(game.position, PLAYER_RADIUS, 1.5, "player", 0.7);
    this.#pen.disc(game.position, PLAYER_RADIUS - 5, "player", 1);
  }

  #drawFloor(): void {
    const pen = this.#pen;
    pen.disc(MIDDLE, ARENA_RADIUS, "floor", 0.05);
    for (const share of [0.25, 0.5, 0.75]) pen.ring(MIDDLE, ARENA_RADIUS * share, 1, "floor", 0.06);
    pen.ring(MIDDLE, ARENA_RADIUS, 1.5, "floor", 0.4);
    for (let tick = 0; tick < 120; tick++) {
      const half = tick % 10 === 0 ? 5 : 1.5;
      const ends = [RAIL_RADIUS - half, RAIL_RADIUS + half].map((radius) => polar((TAU * tick) / 120, radius));
      pen.line(ends, 1, "floor", 0.3);
    }
  }

  #drawTrail(): void {
    const { time, position } = this.#game;
    const trail = this.#trail;
    if (time >= this.#trailTime + TRAIL_SECONDS) {
      this.#trailTime = time;
      if (trail.push(position) > TRAIL_STEPS) trail.shift();
    }
    this.#pen.line(trail, 1.2, "floor", 0.2);
    for (let steps = 3; steps <= 15; steps += 3) {
      this.#pen.line([...trail.slice(-steps), position], 13 - 0.75 * steps, "player", 0.07);
    }
  }

  #drawLight(light: Light): void {
    const pen = this.#pen;
    const age = this.#game.time - light.takenAt;
    if (this.#game.isLit(light)) {
      const size = Math.min(1, 0.4 + 4 * (age - RELIGHT_SECONDS)) * (1 + 0.07 * Math.sin(3 * this.#game.time));
      pen.glow(light.position, 60 * size, "light", 0.4);
      pen.disc(light.position, 7 * size, "light", 1);
      pen.ring(light.position, 18, 1.5, "light", 0.6);
    } else {
      pen.ring(light.position, 18, 1.5, "light", 0.1);
      pen.ring(light.position, 18, 1.5, "light", 0.35, age / RELIGHT_SECONDS);
    }
  }

  #drawLinearLead(): void {
    const { position, velocity } = this.#game;
    const end = plus(position, velocity, AHEAD);
    this.#pen.dashes([position, end], 2, "linear", 0.75);
    this.#pen.ring(end, 6, 2, "linear", 0.75);
  }

  #drawForecast(seconds: number): void {
    const { forecast, position } = this.#game;
    const easing = 1 - Math.exp(-18 * seconds);
    forecast.sample(AHEAD, POINTS, THREADS, 0, this.#samples);
    this.#threads.forEach((eased, index) => {
      this.#samples.get(index).path.forEach((point, step) => {
        eased[step] = plus(eased[step], minus(point, eased[step]), easing);
      });
      // Easing lags, so the start is drawn back to the player.
      const lag = minus(position, eased[0]);
      const path = eased.map((point, step) => plus(point, lag, 1 - step / (POINTS - 1)));
      if (path.some((point) => length(point) > RAIL_RADIUS)) return;
      this.#pen.curve(path, 1.4, "learner", 0.26);
      this.#pen.glow(path[POINTS - 1], 54, "learner", 0.06);
      this.#pen.disc(path[POINTS - 1], 2, "learner", 0.8);
    });
  }

  #drawGoals(seconds: number): void {
    for (const light of this.#game.lights) {
      const before = this.#chances.get(light) ?? 0;
      const chance = before + (light.chance - before) * (1 - Math.exp(-10 * seconds));
      const alpha = Math.min(1, Math.max(0, 5 * (chance - 0.3)));
      this.#chances.set(light, chance);
      this.#pen.ring(light.position, 27, 2.5, "learner", 0.9 * alpha, chance);
      const place = plus(light.position, { x: 0, y: light.position.y > 0 ? 46 : -46 });
      this.#pen.label(`next? ${Math.round(100 * chance)}%`, place, "learner", alpha);
    }
  }

  #drawTurret({ side, position, aim, firesAt }: Turret): void {
    const pen = this.#pen;
    const charge = Math.max(0, 1 - (firesAt - this.#game.time) / RELOAD_SECONDS);
    const recoil = 8 * Math.exp(-9 * charge);
    pen.glow(position, 36, side, 0.35 + 0.4 * charge ** 4);
    pen.line([plus(position, polar(aim, 19)), plus(position, polar(aim, 34 - recoil))], 6, side, 1);
    pen.disc(position, 9, side, 1);
    pen.ring(position, 16, 2.5, side, 0.25);
    pen.ring(position, 16, 2.5, side, 0.8, charge);
  }

  #drawShell({ turret, position, velocity, firedAt }: Shell): void {
    const tail = plus(position, velocity, -Math.min(0.16, this.#game.time - firedAt));
    this.#pen.streak(tail, position, 5, turret.side);
    this.#pen.glow(position, 30, turret.side, 0.7);
    this.#pen.disc(position, 6, turret.side, 1);
    this.#pen.disc(position, 3, "player", 0.8);
  }

  #drawBurst({ kind, position, time }: Burst): void {
    const left = Math.max(0, 1 - (this.#game.time - time) / 0.6);
    const radius = 18 + (kind === "light" ? 28 : 52) * (1 - left ** 3);
    this.#pen.ring(position, radius, 0.5 + 3 * left, kind, 0.8 * left);
    if (kind === "light") return;
    this.#pen.glow(position, 110, kind, 0.7 * left ** 2);
    this.#pen.ring(MIDDLE, ARENA_RADIUS, 3, kind, 0.6 * left ** 2);
    for (let spark = 0; spark < 10; spark++) {
      const [angle, reach] = [7 * time + (TAU * spark) / 10, radius * (1.1 + 0.2 * (spark % 3))];
      const ends = [reach, reach + 14 * left].map((distance) => plus(position, polar(angle, distance)));
      this.#pen.line(ends, 2, kind, left);
    }
  }
}
