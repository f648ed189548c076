// Names the player's choices for `Habits`, and puts the habits that it finds into words.

import { type Habit, Habits } from "forecase";
import { angleOf, length, turnBetween, type Vec } from "./geometry.js";

// Each kind of choice is learned as a player of its own.
const ROUTES = 1;
const DODGES = 2;
/** How long after a shot the player's answer to it is read. */
const DODGE_SECONDS = 0.45;
/** Below this speed they are standing. */
const STILL = 60;

/** By how many lights further round the next one is. */
const STEPS = ["same", "clockwise", "across", "across", "anticlockwise"];
const PHRASES: Partial<Record<string, string>> = {
  same: "stay with the same one",
  clockwise: "go clockwise",
  anticlockwise: "go anticlockwise",
  across: "cut across",
  left: "swerve to your left",
  right: "swerve to your right",
  back: "double back",
  on: "hold your course",
  stop: "stand still",
  start: "set off",
};

export interface Note {
  readonly text: string;
  readonly count: number;
  readonly total: number;
}

function dodge(before: Vec, after: Vec): string {
  if (length(after) < STILL) return "stop";
  if (length(before) < STILL) return "start";
  const turn = turnBetween(angleOf(before), angleOf(after));
  if (Math.abs(turn) < 0.3) return "on";
  if (Math.abs(turn) > 2.4) return "back";
  return turn > 0 ? "right" : "left";
}

/** Each choice has one literal, `name(words)`, whose words begin the sentence. */
function note({ given, action, count, total }: Habit, otherwise: string): Note {
  return { text: `${/\((.*)\)/.exec(given)?.[1] ?? otherwise}, you ${PHRASES[action] ?? action}`, count, total };
}

export class Notebook {
  /** The habits found so far, of routes and then of dodges. */
  notes: Note[] = [];
  /** The commonest route, which may still be luck. */
  hunch: Note | null = null;
  readonly #habits = new Habits({ halfLife: 20, capacity: 128 });
  readonly #lights: string[];
  #lastLight: string | null = null;
  #shot: { time: number; velocity: Vec; given: string } | null = null;

  /** `lights` are named clockwise. */
  constructor(lights: string[]) {
    this.#lights = lights;
  }

  collected(light: string): void {
    if (this.#lastLight !== null) {
      const step = STEPS.at(this.#lights.indexOf(light) - this.#lights.indexOf(this.#lastLight)) ?? "";
      this.#record(ROUTES, `last(After the ${this.#lastLight} light)`, step);
    }
    this.#lastLight = light;
  }

  shotFired(time: number, velocity: Vec, isByWall: boolean): void {
    this.#shot = { time, velocity, given: isByWall ? "place(Shot at by the wall)" : "place(Shot at in the open)" };
  }

  watchDodges(time: number, velocity: Vec): void {
    if (!this.#shot || time < this.#shot.time + DODGE_SECONDS) return;
    this.#record(DODGES, this.#shot.given, dodge(this.#shot.velocity, velocity));
    this.#shot = null;
  }

  free(): void {
    this.#habits.free();
  }

  #record(kind: number, given: string, action: string): void {
    this.#habits.observe(kind, given, action);
    const commonest = this.#habits.predict(ROUTES, "");
    this.hunch = commonest && commonest.count > 1 ? note(commonest, "A hunch: after a light") : null;
    this.notes = [
      ...Array.from(this.#habits.list(ROUTES), (habit) => note(habit, "After a light")),
      ...Array.from(this.#habits.list(DODGES), (habit) => note(habit, "When shot at")),
    ];
  }
}
