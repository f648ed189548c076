import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInSight, forecase, MARKUP, open, scratch } from "../browser.js";

const duel = readFileSync(new URL("../../../data/synthetic_duel.csv", import.meta.url), "utf8");
writeFileSync(join(scratch, "duel.csv"), duel.replaceAll(",p1,", `,${MARKUP},`));
forecase("believe", "duel.csv", "--entity", MARKUP, "--report", "blind.html");

/** @param {import("playwright-core").Page} page @param {string} id */
const rows = (page, id) =>
  page.locator(`#${id} tr`).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Gives this many clips one rating, from the keyboard. */
async function rate(page, key, clips) {
  for (let clip = 0; clip < clips; clip++) await page.keyboard.type(`${key}\n`);
}

test("a clip plays, and nothing on show says whose it is", async (t) => {
  const page = await open(t, "blind.html");
  await page.getByRole("button", { name: "Start" }).click();
  await page.waitForTimeout(100);
  const first = await page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
  await page.waitForFunction((before) => document.querySelector("#stage").toDataURL() !== before, first);
  assert.doesNotMatch(await page.locator("main").innerText(), /agent|\bbot\b|AUC/);
  await assertInSight(page, "#stage, #ratings label, #comment, #next");
});

test("a double click or a held key rates no unseen clip, and a reason stays with its clip", async (t) => {
  const page = await open(t, "blind.html");
  await page.dblclick("#start");
  await page.getByText("Probably human").dblclick();
  assert.equal(await page.textContent("#count"), "Clip 1 of 15");
  await page.locator("#comment").pressSequentially("1 jump");
  await page.dblclick("#next");
  assert.equal(await page.textContent("#count"), "Clip 2 of 15");
  await page.keyboard.press("5");
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await page.textContent("#count"), "Clip 3 of 15");
  await rate(page, 3, 13);
  const said = (await rows(page, "answers")).slice(0, 3).map((cells) => cells.slice(2));
  assert.deepEqual(said, [["Probably human", "1 jump"], ["Artificial", ""], ["Don't know", ""]]);
});

test("answers add up, stay text, outlive a reload and other clips, and are saved with their clips", async (t) => {
  const page = await open(t, "blind.html");
  assert.equal(await page.locator("h1").textContent(), `Is this ${MARKUP}?`);
  await page.selectOption("#experience", "5");
  await page.click("#start");
  await rate(page, 2, 1);
  await page.keyboard.press("2");
  await page.fill("#comment", MARKUP);
  await page.reload();
  assert.deepEqual([await page.textContent("#count"), await page.inputValue("#comment")], ["Clip 2 of 15", MARKUP]);
  await page.click("#next");
  await rate(page, 2, 13);
  assert.match(await page.textContent("#summary"), /right about 5 of the 15/);
  for (const [, ...totals] of await rows(page, "totals")) assert.deepEqual(totals, ["5", "0", "0", "0.75"]);
  assert.equal((await rows(page, "answers"))[1][3], MARKUP);
  assert.equal(await page.locator("#injected").count(), 0);

  await page.getByRole("button", { name: "Try other clips" }).click();
  const total = Number((await page.textContent("#count")).match(/^Clip 16 of (\d+)$/)[1]);
  await rate(page, 3, total - 15);
  await page.reload();
  assert.match(await page.textContent("#summary"), /right about 5 of the 15/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const { player, seed, experience, answers } = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual([player, seed, experience, answers.length], [MARKUP, "0", 5, total]);
  assert.equal(new Set(answers.map(({ source, match, from }) => [source, match, from].join())).size, total);
  assert(answers.every(({ round, from, to }, index) => round === (index < 15 ? 1 : 2) && to > from));

  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#clear");
  await page.reload();
  assert(await page.isVisible("#start"));
});
