// Turns the keyboard, the mouse and touch into steering.

import { ARENA_RADIUS } from "./game.js";
import { limited, minus, plus, scaled, type Vec } from "./geometry.js";

// By the keys' places, so that WASD is the same four on any layout.
const KEYS: Partial<Record<string, Vec>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  KeyW: { x: 0, y: -1 },
  KeyS: { x: 0, y: 1 },
  KeyA: { x: -1, y: 0 },
  KeyD: { x: 1, y: 0 },
};
const STILL: Vec = { x: 0, y: 0 };
/** The player slows within this distance of the pointer. */
const ARRIVAL = 45;

export class Controls {
  readonly #held = new Set<Vec>();
  #target: Vec | null = null;
  #finger: Vec | null = null;
  #player = STILL;

  /** `onKey` is called when a steering key goes down. */
  constructor(stage: HTMLElement, toArena: (event: PointerEvent) => Vec, onKey: () => void) {
    addEventListener("keydown", (event) => {
      const direction = KEYS[event.code];
      if (!direction || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      onKey();
      this.#held.add(direction);
      this.#target = null;
    });
    addEventListener("keyup", (event) => this.#held.delete(KEYS[event.code] ?? STILL));
    addEventListener("blur", () => {
      this.#held.clear();
    });
    stage.addEventListener("pointerdown", (event) => {
      this.#finger = toArena(event);
      this.#target = event.pointerType === "touch" ? this.#player : this.#finger;
    });
    stage.addEventListener("pointermove", (event) => {
      const point = toArena(event);
      // A finger drags from anywhere, so that it need not cover the player.
      const dragged = plus(this.#target ?? this.#player, minus(point, this.#finger ?? point), 1.3);
      this.#target = event.pointerType === "touch" ? limited(dragged, ARENA_RADIUS) : point;
      this.#finger = point;
    });
  }

  steer(player: Vec): Vec {
    this.#player = player;
    if (this.#held.size > 0) return [...this.#held].reduce((sum, direction) => plus(sum, direction));
    return this.#target ? scaled(minus(this.#target, player), 1 / ARRIVAL) : STILL;
  }
}
