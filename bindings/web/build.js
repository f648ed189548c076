// Builds the package in `dist`, and the page to play in `site`.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  // npm reads what `pack` prints, so all output goes with the errors.
  execFileSync(program, args, { stdio: ["ignore", 2, 2] });
}

const builds = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../target"));
process.chdir(import.meta.dirname);
const library = ["--package", "forecase-c", "--crate-type", "cdylib", "--target", TARGET, "--profile", "web"];
run("cargo", "rustc", "--locked", ...library, "--target-dir", builds);

for (const folder of ["dist", "site"]) rmSync(folder, { recursive: true, force: true });
for (const project of [".", "play"]) run(process.execPath, "node_modules/typescript/bin/tsc", "--project", project);
cpSync(join(builds, TARGET, "web/forecase_c.wasm"), "dist/forecase.wasm");
cpSync("dist", "site/forecase", { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
for (const file of ["index.html", "play.css", "icon.svg"]) cpSync(join("play", file), join("site", file));
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join("../..", file), join("dist", file));
