import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInSight, forecase, MARKUP, open, PHONE, scratch } from "../browser.js";

/** @import { Page } from "playwright-core" */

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
forecase("demo", "--report", "demo.html");

/** Writes the page of a player who hops once a second, while going to `place(time, height)`. */
function hopping(name, place, ...options) {
  const ticks = Array.from({ length: 200 }, (_, tick) => [tick / 10, "ada", ...place(tick / 10, 4 * (tick % 10) * (10 - (tick % 10)))]);
  writeFileSync(join(scratch, `${name}.csv`), ["time,entity,x,y,z", ...ticks].join("\n"));
  forecase("eval", `${name}.csv`, "--report", `${name}.html`, ...options);
  return `${name}.html`;
}

/** @param {Page} page */
const picture = (page, id = "stage") => page.locator(`#${id}`).evaluate((canvas) => canvas.toDataURL());
/** @param {Page} page */
const time = async (page) => Number(await page.inputValue("#scrub"));

/** Scrubs to each time, and gives the labels on the stage. */
const labelsAt = (page, times) => page.evaluate((all) => {
  const [context, scrub] = [document.querySelector("#stage").getContext("2d"), document.querySelector("#scrub")];
  return all.map((at) => {
    const labels = [];
    context.fillText = (text, x, y) => labels.push({ text, x, y, width: context.measureText(text).width });
    scrub.value = at;
    scrub.dispatchEvent(new Event("input"));
    delete context.fillText;
    return labels;
  });
}, times);
const textsAt = async (page, at) => (await labelsAt(page, [at]))[0].map(({ text }) => text);

/** How many pixels of a canvas have exactly the colour of a custom property, and how many rows they span. */
const ink = (page, id, name) => page.locator(`#${id}`).evaluate((canvas, property) => {
  const colour = parseInt(getComputedStyle(canvas).getPropertyValue(property).trim().slice(1).padEnd(6, "f"), 16);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const rowsInked = [];
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === colour) rowsInked.push(Math.floor(at / 4 / canvas.width));
  }
  return { pixels: rowsInked.length, rows: rowsInked.at(-1) - rowsInked[0] };
}, `--${name}`);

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
  for (const layer of await page.locator(".key input").all()) {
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

test("a miss in height is worded and drawn", async (t) => {
  const page = await open(t, hopping("hops", (at, height) => [200 * at, 100 * at, height]));
  assert.match(await page.textContent(".lead"), /height included/);
  // On the way up, linear lead is dead on from above, and expects the rise to go on.
  assert((await textsAt(page, 15100)).includes("120 too high"));
  assert.match(await page.textContent("#shots"), /Linear leadmissed by 120, 120 too high$/);
  const [lead, truth] = [await ink(page, "heights", "linear"), await ink(page, "heights", "truth")];
  assert(lead.rows > 1.5 * truth.rows && truth.rows > 15, JSON.stringify({ lead, truth }));
  await page.fill("#scrub", "15900");
  assert.match(await page.textContent("#shots"), /Linear leadmissed by 200, 200 too low$/);
});

test("a side view in three columns is seen from the side", async (t) => {
  const swing = (at) => 150 * Math.sin(at);
  const files = [
    hopping("no-y", (at, height) => [swing(at), 0, height]),
    hopping("no-x", (at, height) => [7, swing(at), height]),
    hopping("no-z", (at, height) => [swing(at), height, 0], "--y-up"),
  ];
  for (const file of files) {
    const page = await open(t, file);
    assert.match(await page.textContent("main"), /Seen from the side/);
    assert.equal(await page.locator("#heights").count(), 0);
    const [[low], [high]] = (await labelsAt(page, [15000, 15500])).map((labels) => labels.filter(({ text }) => text === "ada"));
    assert(low.y - high.y > 80, `${file}: ${low.y} and ${high.y}`);
  }
});

test("among everyone, the panel says whose forecast it gives", async (t) => {
  const page = await open(t, "laps.html");
  await page.fill("#scrub", "49400");
  for (const name of [MARKUP, "ada"]) {
    await page.selectOption("#actor", { label: name });
    const alone = await page.textContent("aside");
    await page.selectOption("#actor", { label: "Everyone" });
    assert.equal(await page.textContent("#subject"), `Forecast for ${name}`);
    assert.equal(await page.textContent("aside"), alone);
  }
});

test("no label covers another, and the likeliest route has one", async (t) => {
  const page = await open(t, "demo.html");
  await page.selectOption("#zoom", "map");
  const { actors } = JSON.parse(await page.textContent("#film"));
  const forecasts = actors.flatMap((actor) => actor.forecasts).filter(({ routes }) => routes.length > 2).slice(-40);
  assert.equal(forecasts.length, 40);
  (await labelsAt(page, forecasts.map((forecast) => forecast.time))).forEach((labels, index) => {
    assert(labels.some(({ text }) => text === `${Math.max(...forecasts[index].routes.map(([percent]) => percent))}%`));
    const covers = (a, b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 12;
    assert(!labels.some((a) => labels.some((b) => covers(a, b))), JSON.stringify(labels));
  });
});

test("after the browser's Back, the controls agree with the stage", async (t) => {
  const page = await open(t, "laps.html");
  await page.selectOption("#actor", { label: MARKUP });
  await page.selectOption("#zoom", "follow");
  await page.uncheck("#show-lead");
  await page.fill("#scrub", "10000");
  await page.goto("about:blank");
  await page.goBack();
  const state = async () => [await page.textContent("#clock"), await page.textContent("aside"), await picture(page)];
  const shown = await state();
  // This draws whatever the controls say.
  await page.dispatchEvent("#scrub", "input");
  assert.deepEqual(await state(), shown);
});

test("a case can be matched to its line, and visited", async (t) => {
  const page = await open(t, "laps.html");
  await page.fill("#scrub", "49400");
  const before = await ink(page, "stage", "place");
  const row = page.locator("#cases .row", { hasText: "Same place", has: page.locator("button:enabled") }).first();
  await row.hover();
  const number = (await row.locator("button").getAttribute("aria-label")).match(/\d+/)[0];
  assert((await ink(page, "stage", "place")).pixels > before.pixels + 100);
  assert((await textsAt(page, 49400)).includes(`Case ${number}`));

  const name = (await row.locator("span").textContent()).split(" · ")[2];
  await row.locator("button").click();
  assert.equal(await page.textContent("#subject"), `Forecast for ${name}`);
  // The same place comes round every 6 s, and the second player is half a lap ahead.
  const then = await time(page);
  const offLap = (49400 - then - (name === "ada" ? 0 : 3000) + 3000) % 6000 - 3000;
  assert(then < 49000 && Math.abs(offLap) <= 200, `${name} at ${then}`);
  assert((await textsAt(page, then)).includes("The case, as it happened"));
  await page.getByRole("button", { name: "Back to 0:49.4" }).click();
  assert.deepEqual([await time(page), await page.textContent("#subject")], [49400, "Forecast for ada"]);
});

test("the demo defines linear lead, and tells its two kinds of hit apart", async (t) => {
  const page = await open(t, "demo.html");
  assert.match(await page.textContent(".lead"), /Linear lead, .* keeps their latest velocity/);
  assert.match(await page.textContent(".figures"), /%of aim points hitlinear lead: [\d.]+%/);
  assert.match(await page.textContent("h2:text('Every match') + .note"), /really fired.*measure something else/s);
});

test("each method has one colour, and each colour on the stage has a key", async (t) => {
  const page = await open(t, "demo.html");
  const lines = await page.locator(".chart g").evaluateAll((all) => all.map((line) => [line.textContent.trim(), getComputedStyle(line).stroke]));
  const keyed = (kind) => page.locator(`.key ${kind}`).evaluateAll((all) => all.map((mark) => getComputedStyle(mark).color));
  const [[tracker], [linear]] = [await keyed(".routes"), await keyed(".linear")];
  for (const [name, colour] of lines) {
    assert.equal(colour === tracker, name === "tracker", name);
    assert.equal(colour === linear, name.startsWith("linear"), name);
  }
  assert.equal(await page.locator(".chart svg:has(polygon)").count(), await page.locator(".chart svg:has-text('95% interval')").count());

  const [used, inKey] = await page.evaluate((marks) => {
    const context = document.querySelector("#stage").getContext("2d");
    const colours = new Set();
    context.stroke = () => colours.add(context.strokeStyle);
    context.fill = () => colours.add(context.fillStyle);
    document.querySelector("#forward").click();
    const normal = (colour) => Object.assign(context, { fillStyle: colour }).fillStyle;
    // The stage's own colour only parts one mark from another.
    return [[...colours], [...marks, getComputedStyle(document.querySelector(".replay")).backgroundColor].map(normal)];
  }, await keyed("i"));
  assert(used.length >= 7);
  assert.deepEqual(used.filter((colour) => !inKey.includes(colour)), []);
});

test("the stage and its controls need no scrolling, and charts can be read on a phone", async (t) => {
  const page = await open(t, "demo.html");
  await assertInSight(page, "#stage, #play, #scrub, #speed");
  for (const width of [PHONE.width, 600, 1000]) {
    await page.setViewportSize({ ...PHONE, width });
    const sizes = await page.locator(".chart svg:visible text").evaluateAll((all) =>
      all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a));
    assert(sizes.length > 50 && Math.min(...sizes) >= 11, `${Math.min(...sizes)} px at ${width}`);
  }
});
