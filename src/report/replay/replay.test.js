import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { forecase, open, scratch } from "../browser.js";

/** @import { Page } from "playwright-core" */

const MARKUP = "</script><img src=x><b id=injected>";

// Two players run laps of a square for a minute, and pick something up at each corner.
const rows = ["time,entity,x,y,action,event"];
for (let tick = 0; tick <= 600; tick++) {
  for (const [name, start] of [["ada", 0], [MARKUP, 30]]) {
    const [side, along] = [Math.floor((tick + start) / 15) % 4, ((tick + start) % 15) * 10];
    const [x, y] = [[along, 0], [150, along], [150 - along, 150], [0, 150 - along]][side];
    rows.push([tick / 10, name, x, y, `${MARKUP}${side}`, along ? "" : `pickup:${MARKUP}${side}`].join());
  }
}
writeFileSync(join(scratch, "laps.csv"), rows.join("\n"));
forecase("eval", "laps.csv", "--report", "laps.html");

/** @param {Page} page */
const picture = (page) => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
/** @param {Page} page */
const time = async (page) => Number(await page.inputValue("#scrub"));

test("play moves the clock and the picture, and pause holds them", async (t) => {
  const page = await open(t, "laps.html");
  await page.fill("#scrub", "10000");
  const before = await picture(page);
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => document.querySelector("#scrub").valueAsNumber > 10300);
  await page.getByRole("button", { name: "Pause" }).click();
  const [paused, shown] = [await time(page), await picture(page)];
  assert.notEqual(shown, before);
  await page.waitForTimeout(200);
  assert.equal(await time(page), paused);
  assert.equal(await picture(page), shown);
});

test("playing stops at the end", async (t) => {
  const page = await open(t, "laps.html");
  await page.fill("#scrub", "59800");
  await page.click("#play");
  await page.getByText("1:00.0 / 1:00.0").waitFor();
  assert.equal(await page.textContent("#play"), "Play");
});

test("scrubbing shows the forecast of that moment", async (t) => {
  const page = await open(t, "laps.html");
  await page.fill("#scrub", "200");
  assert.match(await page.textContent("#cases"), /Nothing like this has been seen yet/);
  // Just before a corner, which linear lead overshoots.
  await page.fill("#scrub", "49400");
  assert.equal(await page.textContent("#clock"), "0:49.4 / 1:00.0");
  assert.match(await page.textContent("#shots"), /^TrackerhitLinear leadmissed by 57$/);
  assert.match(await page.textContent("#cases"), /Same place/);
  assert.match(await page.textContent("#goal"), /^pickup:.*1\d+%Really: pickup:.*1right$/);
  await page.press("#scrub", "ArrowRight");
  assert.equal(await time(page), 49500);
  await page.getByRole("button", { name: "Previous forecast" }).click();
  assert.equal(await time(page), 49400);
});

test("each layer and the camera change the picture", async (t) => {
  const page = await open(t, "laps.html");
  await page.fill("#scrub", "13400");
  const pictures = new Set([await picture(page)]);
  for (const layer of await page.locator(".layers input").all()) {
    await layer.uncheck();
    pictures.add(await picture(page));
  }
  await page.selectOption("#zoom", "follow");
  assert.equal(pictures.add(await picture(page)).size, 7);
});

test("names stay text", async (t) => {
  const page = await open(t, "laps.html");
  await page.selectOption("#actor", { label: MARKUP });
  await page.fill("#scrub", "49400");
  assert((await page.textContent("#cases")).includes(MARKUP));
  assert.equal(await page.locator("#injected, img").count(), 0);
});
