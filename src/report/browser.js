// What the browser tests share: a scratch folder, the command line, and the browser that ENGINE names, on a local file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { TestContext } from "node:test" */

// Without their caches of whole pages, the browsers' Back loads a page anew, which is the harder case.
const launchers = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] }),
  // This channel drives an ordinary Firefox. Playwright is pinned, since later ones send it commands that Debian's lacks.
  firefox: () => firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
  }),
};
assert(process.env.ENGINE in launchers, "set ENGINE to chromium or firefox");
const browser = await launchers[process.env.ENGINE]();

export const LAPTOP = { width: 1366, height: 650 };
export const PHONE = { width: 375, height: 650 };
export const MARKUP = "</script><img src=x><b id=injected>";
export const scratch = mkdtempSync(join(tmpdir(), "forecase-pages-"));

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Runs the command line in the scratch folder.
 * @param {string[]} args
 */
export function forecase(...args) {
  assert(process.env.FORECASE, "set FORECASE to the path of the binary");
  return execFileSync(process.env.FORECASE, args, { cwd: scratch, encoding: "utf8" });
}

/**
 * Opens a page in the scratch folder. The test fails if the page logs an error or asks for anything else.
 * @param {TestContext} test
 * @param {string} file
 */
export async function open(test, file) {
  const page = await browser.newPage({ offline: true, viewport: LAPTOP });
  page.setDefaultTimeout(15_000);
  const url = pathToFileURL(join(scratch, file)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() === url || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/**
 * Fails unless, on a laptop and on a phone, these elements are wholly in the window and nothing sticks out sideways.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
export async function assertInSight(page, selector) {
  for (const screen of [LAPTOP, PHONE]) {
    await page.setViewportSize(screen);
    const boxes = await page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    assert(boxes.length > 0);
    for (const box of boxes) assert(box.height > 0 && box.top >= 0 && box.bottom <= screen.height, JSON.stringify({ screen, box }));
    assert.equal(await page.evaluate(() => scrollY), 0);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
}
