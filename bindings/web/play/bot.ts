import type { Game } from "./game.js";
import { distance, minus, plus, polar, scaled, type Vec } from "./geometry.js";

/** The order in which it usually takes the lights. */
const ROUND = [0, 1, 3, 2, 4];

/** Plays behind the start button, with a favourite round and an unsteady hand. */
export class Bot {
  #leg = 0;

  steer(game: Game): Vec {
    const light = game.lights[ROUND[this.#leg % ROUND.length]].position;
    const gap = distance(light, game.position);
    if (gap < 32) this.#leg += Math.random() < 0.85 ? 1 : 2;
    return plus(scaled(minus(light, game.position), 1.2 / gap), polar(2.3 * game.time, 0.35));
  }
}
