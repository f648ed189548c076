// The jobs that bindings/measure times in a browser.

import { Controls, Forecast, Habit, Habits, init, List, Search, Shadow, Shot, Tracker, Vec3 } from "forecase";
import { AHEAD, HIT_RADIUS, parseFrames } from "../tests/reference.js";

const QUESTIONS = 20_000;
const SAMPLINGS = 1000;
const SEARCH_STEPS = 600;
const GIVEN = ["attack(sweep);range(close)", "attack(slam);range(close)", "attack(sweep);range(far)"];
const ANSWERS = ["roll", "block"];

function learnHabits() {
  const [habits, guess] = [new Habits(), new Habit()];
  for (let event = 0; event < QUESTIONS; event++) {
    habits.predict(1, GIVEN[event % 3], guess);
    habits.observe(1, GIVEN[event % 3], ANSWERS[event % 2]);
  }
  habits.free();
  return QUESTIONS;
}

/**
 * Learns from the first row's player, and plays the second's body.
 * @param {import("forecase").Sighting[]} rows
 */
function playShadow(rows) {
  const [shadow, controls] = [new Shadow(), new Controls()];
  shadow.watch(rows[0].player);
  for (const row of rows) {
    shadow.observe(row);
    if (row.player === rows[1].player) shadow.play(row.player, controls);
  }
  shadow.free();
  return rows.length;
}

/**
 * Gets a job ready, and gives the function that does it and says how many things it did.
 * @param {string} name
 * @returns {Promise<() => number>}
 */
export async function prepare(name) {
  await init();
  const frames = parseFrames(await (await fetch("/reference/sightings.txt")).text());
  const model = await (await fetch("/reference/tracker.model")).arrayBuffer();
  const [trained, forecast] = [Tracker.fromBytes(model), new Forecast()];
  const [point, shot, list] = [new Vec3(), new Shot(), new List()];
  const { time, player, position } = frames.at(-1).at(-1);
  const muzzle = { x: position.x + 300, y: position.y + 200, z: position.z + 10 };
  const rocket = { speed: 900, hitRadius: HIT_RADIUS };
  const latest = () => trained.forecast(player, forecast) && forecast;

  function track(some) {
    const tracker = new Tracker();
    let rows = 0;
    for (const frame of some) {
      tracker.observeAll(frame);
      for (const row of frame) if (tracker.forecast(row.player, forecast)) forecast.positionIn(AHEAD, point);
      rows += frame.length;
    }
    tracker.free();
    return rows;
  }

  function hunt() {
    const [search, sights] = [new Search(), [{ position: muzzle, range: 200 }]];
    trained.startSearch(search, player);
    for (let step = 0; step < SEARCH_STEPS; step++) trained.stepSearch(search, time + step / 60, sights);
    search.places(200, 3, list);
    search.free();
    return SEARCH_STEPS;
  }

  const repeat = (count, work) => () => {
    for (let run = 0; run < count; run++) work();
    return count;
  };
  const job = {
    track: (some = frames) => track(some),
    position: repeat(QUESTIONS, () => latest().positionIn(AHEAD, point)),
    aim: repeat(QUESTIONS, () => latest().aimIn(AHEAD, HIT_RADIUS, point)),
    intercept: repeat(QUESTIONS, () => latest().intercept(muzzle, rocket, shot)),
    routes: repeat(QUESTIONS, () => latest().routes(AHEAD, 2, list)),
    goals: repeat(QUESTIONS, () => trained.behaviours(player, list)),
    actions: repeat(QUESTIONS, () => trained.actions(player, AHEAD, null, list)),
    sample: repeat(SAMPLINGS, () => latest().sample(AHEAD, 12, 20, 0, list)),
    search: hunt,
    habits: learnHabits,
    shadow: (some = frames) => playShadow(some.flat()),
    save: repeat(1, () => trained.toBytes()),
    load: repeat(1, () => Tracker.fromBytes(model)),
    merge: repeat(1, () => {
      const merged = Tracker.fromBytes(model);
      merged.merge(Tracker.fromBytes(model));
      merged.toBytes();
    }),
  }[name];
  // The browser compiles a function quickly at first, and well once it has been used.
  job(frames.slice(0, 5000));
  await new Promise((resolve) => setTimeout(resolve, 500));
  return job;
}
