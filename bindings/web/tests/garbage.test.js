import assert from "node:assert/strict";
import { Session } from "node:inspector/promises";
import { test } from "node:test";
import { Habit, Habits, init, List, Search, Tracker } from "forecase";
import { reference } from "./files.js";
import { parseFrames, Questions } from "./reference.js";

await init();
const frames = parseFrames(String(reference("sightings.txt")));

/**
 * The bytes that the package allocates during some work, dead or alive.
 * @param {() => void} work
 */
async function allocatedBy(work) {
  const session = new Session();
  session.connect();
  const everything = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.post("HeapProfiler.startSampling", { samplingInterval: 64, ...everything });
  work();
  const { profile } = await session.post("HeapProfiler.stopSampling");
  session.disconnect();
  const total = (node, isInside) => {
    const counts = isInside || /\/dist\/|reference\.js/.test(node.callFrame.url);
    return node.children.reduce((sum, child) => sum + total(child, counts), counts ? node.selfSize : 0);
  };
  return total(profile.head, false);
}

test("a frame makes no objects", async (context) => {
  const [tracker, questions, habits, search] = [
    new Tracker(),
    new Questions(),
    new Habits({ capacity: 16 }),
    new Search(),
  ];
  const [samples, shots, places, found, habit] = [new List(), new List(), new List(), new List(), new Habit()];
  const sights = [{ position: questions.muzzle, range: 100 }];
  const playFrame = (frame) => {
    const row = frame[0];
    tracker.observeAll(frame);
    const { forecast, muzzle, rocket } = questions.ask(tracker, row);
    forecast.sample(1, 4, 4, 7, samples);
    forecast.shots(muzzle, rocket, 3, shots);
    habits.observe(row.player, "range(close)", row.action);
    habits.predict(row.player, "range(close)", habit);
    habits.list(row.player, found);
    tracker.stepSearch(search, 9, sights);
    search.places(100, 1, places);
  };
  tracker.observeAll(frames[0]);
  tracker.startSearch(search, frames[0][0].player);
  // Until the engine has compiled a function, it boxes every fraction.
  for (let match = 0; match < 3; match++) {
    frames.forEach(playFrame);
    tracker.endMatch();
  }
  const perFrame = (await allocatedBy(() => frames.forEach(playFrame))) / frames.length;
  context.diagnostic(`${perFrame.toFixed(1)} bytes a frame`);
  // The radius is returned as a fraction, which the engine may box in 16 bytes. Any object would be at least 16 more.
  assert(perFrame < 24, `${perFrame} bytes a frame`);
  const careless = await allocatedBy(() => frames.forEach(() => questions.forecast.routes(1, 3)));
  assert(careless / frames.length > 100, "the profiler sees garbage");
});
