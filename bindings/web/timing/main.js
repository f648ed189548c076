// Runs one job in Chromium, in the way that bindings/timing/tables.py describes.

import { createInterface } from "node:readline";
import { launch } from "../tests/browser.js";

const lines = createInterface(process.stdin)[Symbol.asyncIterator]();
const { browser, blank, close } = await launch();
const page = await browser.newPage();
await page.goto(blank);
const job = await page.evaluateHandle(async (name) => (await import("/timing/jobs.js")).prepare(name), process.argv[2]);
console.log(0);
await lines.next();
console.log(await job.evaluate((run) => run()));
await lines.next();
await close();
process.stdin.destroy();
