import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Tracker } from "forecase";
import { assertAnswersEndWith, reference } from "./files.js";
import { parseFrames, replay } from "./reference.js";

await init();
const frames = parseFrames(String(reference("sightings.txt")));
const middle = Math.floor(frames.length / 2);

test("answers and saved models are the native ones, bit for bit", () => {
  const tracker = new Tracker();
  const firstHalf = replay(tracker, frames.slice(0, middle));
  const saved = tracker.toBytes();
  assertAnswersEndWith([...firstHalf, ...replay(tracker, frames.slice(middle))]);
  assert(reference("half.model").equals(saved));
  assert(reference("tracker.model").equals(tracker.toBytes()));
});

test("a native model continues bit for bit", () => {
  const tracker = Tracker.fromBytes(reference("half.model"));
  assertAnswersEndWith(replay(tracker, frames.slice(middle)));
  assert(reference("tracker.model").equals(tracker.toBytes()));
});
