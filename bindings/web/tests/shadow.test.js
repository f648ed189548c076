import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Shadow } from "forecase";

await init();

test("a shadow learns to move, act and press like the player, and is saved", () => {
  const watching = new Shadow({ seed: 3 });
  watching.watch(1);
  assert(!watching.isReady);
  for (let time = 0; time < 20; time += 0.05) {
    const position = { x: 200 * Math.cos(time), y: 200 * Math.sin(time) };
    watching.observe({ time, player: 1, position, action: "run" }, [{ name: "throttle", value: 0.5 }]);
  }
  const shadow = Shadow.fromBytes(watching.toBytes());
  shadow.endMatch();
  assert(shadow.isReady && shadow.play(2) === null);
  const position = { x: 200, y: 0 };
  let controls;
  for (let time = 0; time < 2; time += 0.05) {
    shadow.observe({ time, player: 2, position });
    controls = shadow.play(2);
    position.x += 0.05 * controls.velocity.x;
    position.y += 0.05 * controls.velocity.y;
  }
  assert(Math.abs(Math.hypot(controls.velocity.x, controls.velocity.y) - 200) < 40);
  assert.deepEqual([controls.action, controls.weapon, shadow.input(2, "throttle")], ["run", null, 0.5]);
  assert.throws(() => shadow.steer(2, { place: { x: NaN, y: 0 } }), /place/);
  assert.throws(() => shadow.setSkill(2, 9), /skill/);
  assert.throws(() => shadow.setClosed(0, true), /no navmesh/);
});
