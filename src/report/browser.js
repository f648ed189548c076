// What the browser tests share: a scratch folder, the command line, and Chromium on a local file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert(executablePath, "install chromium, or set CHROMIUM to its path");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] });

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
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 900 } });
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
