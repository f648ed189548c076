import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * A file that forecase-reference wrote.
 * @param {string} name
 */
export function reference(name) {
  assert(process.env.FORECASE_REFERENCE, "run bindings/check web, which sets FORECASE_REFERENCE");
  return readFileSync(join(process.env.FORECASE_REFERENCE, name));
}

/**
 * Fails at the first line that differs from the end of answers.txt.
 * @param {string[]} lines
 */
export function assertAnswersEndWith(lines) {
  const expected = String(reference("answers.txt")).trimEnd().split("\n").slice(-lines.length);
  expected.forEach((line, index) => assert.equal(lines[index], line, `line ${index} of ${lines.length}`));
}
