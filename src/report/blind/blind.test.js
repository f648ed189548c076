import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { forecase, open, scratch } from "../browser.js";

const MARKUP = "</script><img src=x><b id=injected>";

const duel = readFileSync(new URL("../../../data/synthetic_duel.csv", import.meta.url), "utf8");
writeFileSync(join(scratch, "duel.csv"), duel.replaceAll(",p1,", `,${MARKUP},`));
forecase("believe", "duel.csv", "--entity", MARKUP, "--report", "blind.html");

/** @param {import("playwright-core").Page} page @param {string} id */
const rows = (page, id) =>
  page.locator(`#${id} tr`).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("a clip plays, and nothing on show says whose it is", async (t) => {
  const page = await open(t, "blind.html");
  await page.getByRole("button", { name: "Start" }).click();
  await page.waitForTimeout(100);
  const first = await page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
  await page.waitForFunction((before) => document.querySelector("#stage").toDataURL() !== before, first);
  assert.doesNotMatch(await page.locator("main").innerText(), /agent|bot|AUC/);
});

test("the result adds up the ratings, and names and comments stay text", async (t) => {
  const page = await open(t, "blind.html");
  assert.equal(await page.locator("h1").textContent(), `Is this ${MARKUP}?`);
  await page.getByRole("button", { name: "Start" }).click();
  await page.locator("#comment").pressSequentially(`1${MARKUP}`);
  for (let clip = 0; clip < 15; clip++) await page.getByRole("button", { name: "Probably human" }).click();
  assert.match(await page.locator("#summary").textContent(), /right about 5 of the 15/);
  for (const [, ...totals] of await rows(page, "totals")) assert.deepEqual(totals, ["5", "0", "0", "0.75"]);
  assert.equal((await rows(page, "answers"))[0][3], `1${MARKUP}`);
  assert.equal(await page.locator("#injected").count(), 0);
  const saved = JSON.parse(decodeURIComponent((await page.getAttribute("#download", "href")).replace(/^.*?,/, "")));
  assert.equal(saved.answers.length, 15);

  await page.getByRole("button", { name: "Try other clips" }).click();
  for (let clip = 0; clip < 15; clip++) await page.keyboard.press("5");
  assert.match(await page.locator("#summary").textContent(), /right about 10 of the 15/);
});
