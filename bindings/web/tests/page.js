// Plays the page in Chromium. With PICTURE set to a file, it also takes the README's picture.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { assertAnswersEndWith } from "./files.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const SMALL = { viewport: { width: 720, height: 360 } };
const PHONE = { viewport: { width: 375, height: 650 }, hasTouch: true, isMobile: true };
const LAPTOP = { viewport: { width: 1280, height: 720 } };
/** From the middle to each light, as a share of the canvas's width. */
const LIGHTS = 165 / 770;
const FRAME_RATE = 20;

const { browser, url, blank, close } = await launch();
after(close);

/**
 * Opens the page, with frames that come only from `wait`. The test fails on an error, or a request to another host.
 * @param {TestContext} context
 * @param {BrowserContextOptions} device
 */
async function open(context, device) {
  const page = await browser.newPage(device);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(() => {
    let [now, next] = [0, null];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => (next = callback);
    window.runFrame = (milliseconds) => next((now += milliseconds));
  });
  await page.goto(url);
  await page.locator("#play:enabled").waitFor();
  return page;
}

/**
 * @param {Page} page
 * @param {number} seconds of the game
 */
function wait(page, seconds) {
  const run = ([frames, each]) => Array.from({ length: frames }, () => window.runFrame(each));
  return page.evaluate(run, [Math.round(seconds * FRAME_RATE), 1000 / FRAME_RATE]);
}

/** Numbers from 0 to 1, the same on each run, so that the player is unsteady but the test is not. */
function unsteadiness(seed = 20261) {
  return () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

/**
 * @param {TestContext} context
 * @param {Page} page
 */
async function assertLearnerOutHits(context, page) {
  const [learner, linear] = (await page.locator(".rate").allTextContents()).map(parseFloat);
  context.diagnostic(`the learner hit ${learner}%, and linear lead ${linear}%`);
  assert(learner > 1.5 * linear && learner > 30, `${learner}% against ${linear}%`);
}

test("within 30 s, it learns a player who takes the lights clockwise by mouse", async (context) => {
  const page = await open(context, process.env.PICTURE ? { ...LAPTOP, deviceScaleFactor: 1.5 } : SMALL);
  const { x, y, width } = await page.locator("#arena").boundingBox();
  const random = unsteadiness();
  await page.click("#play");
  for (let light = 0, time = 0; time < 29; light++) {
    const angle = 2 * Math.PI * (light / 5 - 1 / 4) + 0.16 * (random() - 0.5);
    const reach = LIGHTS * (0.92 + 0.2 * random());
    await page.mouse.move(x + width * (0.5 + reach * Math.cos(angle)), y + width * (0.5 + reach * Math.sin(angle)));
    const seconds = 0.7 + 0.2 * random();
    await wait(page, seconds);
    time += seconds;
  }
  if (process.env.PICTURE) await page.screenshot({ path: process.env.PICTURE, animations: "disabled" });
  await assertLearnerOutHits(context, page);
  assert.match(await page.locator("#habits").textContent(), /After a light, you go clockwise/);

  await page.click("#forget");
  await wait(page, 0.1);
  assert.deepEqual(await page.locator(".tally").allTextContents(), ["No shots yet", "No shots yet"]);
  assert.equal(await page.locator("#habits li").count(), 0);
});

test("within 30 s, it learns a player who runs in a square by keyboard", async (context) => {
  const page = await open(context, SMALL);
  const random = unsteadiness();
  for (let side = 0, time = 0; time < 29; side++) {
    const key = ["ArrowRight", "KeyS", "KeyA", "ArrowUp"][side % 4];
    const seconds = side < 2 ? 0.3 : 0.55 + 0.1 * random();
    await page.keyboard.down(key);
    await wait(page, seconds);
    await page.keyboard.up(key);
    time += seconds;
  }
  await assertLearnerOutHits(context, page);
  assert.match(await page.locator("#habits").textContent(), /swerve to your right/);
});

test("on a phone, the arena and both rates are in sight, and a finger drags the player", async (context) => {
  const page = await open(context, PHONE);
  const boxes = await page
    .locator("#arena, .rate")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  for (const box of boxes) assert(box.bottom <= PHONE.viewport.height && box.right <= PHONE.viewport.width);
  await page.tap("#play");
  await wait(page, 1);
  assert.equal(await page.locator("#score").textContent(), "0 lights");
  const screen = await page.context().newCDPSession(page);
  const [{ left, bottom, width }] = boxes;
  for (const [type, rise] of [
    ["touchStart", 0],
    ["touchMove", (LIGHTS * width) / 1.3],
  ]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: left + 40, y: bottom - 20 - rise }] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await wait(page, 1.5);
  assert.equal(await page.locator("#score").textContent(), "1 light");
});

test("on the browser's own clock, a demo plays until the visitor does", async () => {
  const page = await browser.newPage(SMALL);
  await page.goto(url);
  await page.locator("#learner .tally", { hasText: "of" }).waitFor({ timeout: 120_000 });
  assert.match(await page.locator("#subject").textContent(), /demo player/);
  await page.close();
});

test("a module that does not arrive is reported on the page", async () => {
  const page = await browser.newPage(SMALL);
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await page.locator("#hint", { hasText: /could not start.*404/ }).waitFor();
  await page.close();
});

test("a native model continues bit for bit in the browser", async () => {
  const page = await browser.newPage();
  await page.goto(blank);
  const lines = await page.evaluate(async () => {
    const [{ init, Tracker }, { parseFrames, replay }] = await Promise.all([
      import("forecase"),
      import("/tests/reference.js"),
    ]);
    await init();
    const frames = parseFrames(await (await fetch("/reference/sightings.txt")).text());
    const tracker = Tracker.fromBytes(await (await fetch("/reference/half.model")).arrayBuffer());
    return replay(tracker, frames.slice(Math.floor(frames.length / 2)));
  });
  assertAnswersEndWith(lines);
  await page.close();
});
