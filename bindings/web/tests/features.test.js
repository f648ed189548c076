import assert from "node:assert/strict";
import { test } from "node:test";
import { Forecast, Habits, init, List, Navmesh, Search, Tracker } from "forecase";

await init();
const ORIGIN = { x: 0, y: 0 };

/** Player 1 has walked along x at 100 units a second, up to x = 200. */
function afterAWalk(tracker = new Tracker()) {
  for (let tick = 0; tick <= 40; tick++)
    tracker.observe({ time: tick / 20, player: 1, position: { x: 5 * tick, y: 0 } });
  return tracker;
}

/** @param {Tracker} tracker */
function forecastOf(tracker) {
  const forecast = new Forecast();
  assert(tracker.forecast(1, forecast));
  return forecast;
}

/** Three squares in a row along x, from -100 to 1,100. */
function corridor() {
  const vertices = [-100, 300, 700, 1100].flatMap((x) => [-100, 100].map((y) => ({ x, y })));
  const indices = Uint16Array.of(0, 2, 3, 1, 2, 4, 5, 3, 4, 6, 7, 5);
  return new Navmesh({ vertices, indices, sizes: [4, 4, 4], links: [{ start: { x: 900, y: 0 }, end: ORIGIN }] });
}

const near = (value, expected, within) => assert(Math.abs(value - expected) < within, `${value} is not ${expected}`);
const refused = (call, message, code = "invalid-argument") =>
  assert.throws(call, { name: "ForecaseError", code, message });

test("a forecast gives its distribution", () => {
  const forecast = forecastOf(afterAWalk());
  assert.equal(forecast.time, 2);
  near(forecast.steadyPosition(2, 0.5).x, 250, 10);
  near(forecast.whereabouts(2.5).get(0).position.x, 250, 10);
  assert(forecast.chanceIn(0.5, { x: 250, y: 0 }, 40) > 0.5);
  assert(forecast.logDensity(0.5, { x: 250, y: 0 }) > forecast.logDensity(0.5, ORIGIN));
  const samples = forecast.sample(0.5, 3, 9, 4);
  near([...samples].map(({ path }) => path[2].x).sort((a, b) => a - b)[4], 250, 10);
  assert.deepEqual([...samples], [...forecast.sample(0.5, 3, 9, 4n)]);
  assert.deepEqual(
    [...forecast.sample(0.5, 2, 1, 4, samples)].map(({ path }) => path.length),
    [2],
  );
  assert.throws(() => samples.get(1), RangeError);
  assert(forecast.veto(0) && !forecast.veto(0b1111));
});

test("a forecast names the cases behind it", () => {
  const tracker = new Tracker();
  for (let tick = 0; tick < 400; tick++) {
    tracker.observe({
      time: tick / 20,
      player: 1,
      position: { x: 99 * Math.sin(tick / 7), y: 60 * Math.sin(tick / 3) },
    });
  }
  const cases = [...forecastOf(tracker).cases(1, 2)];
  assert(cases.some((one) => one.isPlace) && cases.every((one) => one.player === 1 && one.age < 20));
  near(
    cases.reduce((sum, one) => sum + one.probability, 0),
    1,
    0.01,
  );
});

test("shots follow their settings", () => {
  const forecast = forecastOf(afterAWalk(new Tracker({ up: "y" })));
  const lob = forecast.shots(ORIGIN, { speed: 600, gravity: 800, highArc: true }, 3).get(0);
  assert(lob.path[1].y > 100 && Math.abs(lob.path[1].z) < 1);
  const flight = (settings) => forecast.intercept(ORIGIN, { speed: 600, ...settings })?.flightTime;
  assert(flight({ drag: 1 }) > flight({}) && flight({}) > flight({ thrust: 900, topSpeed: 650 }));
  assert(flight({ thrust: 900, topSpeed: 650 }) > flight({ thrust: 900 }));
  assert.deepEqual(
    [flight({ range: 50 }), flight({ life: 0.1 }), flight({ speed: Infinity })],
    [undefined, undefined, 0],
  );
  assert(forecast.intercept(ORIGIN, { speed: 600, gravityVector: { x: 0, y: 0, z: 300 } }).direction.z < 0);
});

test("players and matches end, and the world moves", () => {
  const walked = afterAWalk();
  for (const end of [(t) => t.leave(1), (t) => t.forget(1n), (t) => t.endMatch(), (t) => t.changeLevel("b")]) {
    const copy = walked.clone();
    assert.equal(copy.checksum(), walked.checksum());
    copy.merge(walked);
    copy.setFrozen(true);
    end(copy);
    assert(!copy.forecast(1, new Forecast()));
    copy.free();
  }
  assert.equal(walked.playerNamed("Zoë"), new Habits().playerNamed("Zoë"));
  walked.shiftOrigin({ x: 0, y: 1000 });
  near(forecastOf(walked).positionIn(0).y, 1000, 1);
  walked.setWrap(ORIGIN, { x: 202, y: 0 });
  walked.observe({ time: 2.05, player: 1, position: { x: 3, y: 1000 } });
  near(forecastOf(walked).positionIn(0.5).x, 53, 10);
});

test("a navmesh answers, and a search keeps to it", () => {
  const navmesh = corridor();
  assert.deepEqual([navmesh.polygonCount, navmesh.polygonAt({ x: 500, y: 0 })], [3, 1]);
  assert.deepEqual(navmesh.neighboursOf(2).sort(), [0, 1]);
  near(navmesh.nearestPoint({ x: 0, y: 500 }).y, 100, 1);
  const tracker = new Tracker();
  tracker.setNavmesh(navmesh);
  assert(navmesh.isClear(ORIGIN, { x: 900, y: 0 }));
  navmesh.setClosed(1, true);
  assert(!navmesh.isClear(ORIGIN, { x: 900, y: 0 }));
  assert.equal(Navmesh.fromObj("v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n", "y").polygonCount, 1);

  const search = new Search();
  const chanceBeyond = (x, sights) => {
    tracker.startSearch(search, 1);
    for (let now = 2; now <= 6; now += 0.25) tracker.stepSearch(search, now, sights);
    return [...search.cells()].reduce((sum, cell) => sum + (cell.position.x > x ? cell.probability : 0), 0);
  };
  afterAWalk(tracker);
  assert(chanceBeyond(400) > 0.1);
  assert.equal(search.places(50, 2).length, 2);
  const guard = { position: { x: 1090, y: 0 }, range: 800, facing: { x: -1, y: 0 }, angle: 3 };
  assert(chanceBeyond(400, [guard]) < 0.01 && chanceBeyond(400, [{ ...guard, facing: { x: 1, y: 0 } }]) > 0.1);
  tracker.setClosed(1, true);
  assert(chanceBeyond(400) < 0.01);
  refused(() => search.markEmpty(5000), /cell/);
  tracker.setNavmesh(null);
  refused(() => tracker.setClosed(1, true), /no navmesh/);
});

test("habits are learned, listed and saved", () => {
  const habits = new Habits({ halfLife: 100 });
  assert.equal(habits.predict(7, "attack(sweep)"), null);
  for (let round = 0; round < 12; round++) {
    habits.observe(7, "attack(sweep)", "roulé 🎲");
    habits.observe(7, "attack(stab)", "block");
  }
  const copy = Habits.fromBytes(habits.clone().toBytes().buffer);
  const { action, count, total } = copy.predict(7, "attack(sweep)");
  assert.deepEqual([action, count, total], ["roulé 🎲", 12, 12]);
  assert.deepEqual(
    [...copy.guesses(7, "attack(stab)")].map((guess) => guess.action),
    ["block", "roulé 🎲"],
  );
  assert([...copy.list(7, new List())].some((habit) => habit.given === "attack(stab)" && habit.action === "block"));
  const other = new Habits();
  other.seed("attack(kick)", "jump", 9, 10);
  other.setHalfLife(Infinity);
  other.merge(copy);
  assert.deepEqual([other.players(), other.predict(8, "attack(kick)").action], [[7], "jump"]);
  other.forget(7);
  assert.deepEqual(other.players(), []);
});

test("a frame may outgrow the memory for arguments", () => {
  const tracker = new Tracker();
  const crowd = Array.from({ length: 3000 }, (_, turn) => ({
    time: turn,
    player: 1,
    action: `${turn % 2}`.repeat(200),
  }));
  assert.equal(tracker.observeAll(crowd), 0);
  assert.equal(tracker.nextActions(1).get(0).name, "0".repeat(200));
});

test("bad arguments are refused by name, and change nothing", async () => {
  const tracker = afterAWalk();
  const checksum = tracker.checksum();
  refused(() => new Tracker({ horizon: -1 }), /`horizon`/);
  refused(() => new Tracker({ up: "w" }), /`up`/);
  refused(() => new Tracker({ capacity: -1 }), /`capacity`/);
  refused(() => new Tracker({ neighbors: 8 }), /`neighbors`/);
  for (const player of [-1, 0.5, "ada", undefined, 2 ** 60, 2n ** 64n])
    refused(() => tracker.observe({ time: 9, player }), /`player`/);
  refused(() => tracker.observe({ player: 1 }), /`time`/);
  refused(() => tracker.observe({ time: 9, player: 1, position: [1, 2] }), /`position`/);
  refused(() => tracker.observe({ time: 9, player: 1, action: "a\0b" }), /`action`/);
  refused(() => tracker.observe({ time: 9, player: 1, action: 3 }), /`action`/);
  refused(() => tracker.forecast(1, new Search()), /`forecast` must be a Forecast/);
  refused(() => tracker.merge(tracker), /`other`/);
  assert(!tracker.observe({ time: 1.5, player: 1 }));
  assert.equal(tracker.checksum(), checksum);

  const forecast = forecastOf(tracker);
  refused(() => new Forecast().positionIn(1), /empty/);
  refused(() => forecast.intercept(ORIGIN, {}), /`speed`/);
  refused(() => forecast.routes(1), /`points`/);
  refused(() => forecast.sample(1, 1e6, 1e6, 0), /no memory/, "out-of-memory");
  refused(() => Tracker.fromBytes(tracker.toBytes().subarray(0, 99)), /truncated/, "bad-model");
  refused(() => Tracker.fromBytes(tracker.toBytes(), 1), /limit/, "too-large");
  refused(() => Tracker.fromBytes("ai.model"), /Uint8Array/);
  refused(() => new Navmesh({ vertices: [ORIGIN], indices: [0, 1, 2] }), /vert/);
  tracker.free();
  tracker.free();
  refused(() => tracker.endMatch(), /Tracker has been freed/);
  assert.equal(forecast.time, 2);

  const unloaded = await import(new URL("module.js?anew", import.meta.resolve("forecase")));
  assert.throws(unloaded.assertLoaded, /await init/);
  await assert.rejects(unloaded.init(new Response("", { status: 404 })), /404/);
  await unloaded.init();
  unloaded.assertLoaded();
});

test("a declared behaviour is named before its goal", () => {
  const play = ["range(far)", "range(far);running", "range(near);running", "range(close);shooting"];
  const tracker = new Tracker();
  refused(() => tracker.declare("charge", ""), /`goal`/);
  tracker.declare("charge", play[3]);
  for (let tick = 0; tick < 7; tick++)
    tracker.observe({ time: tick / 4, player: 1, position: ORIGIN, context: play[tick % 4] });
  assert.equal([...tracker.declaredBehaviours(1)][0].name, "charge");
});
