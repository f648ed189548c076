// Cargo's runner for a Rust test that was built for WebAssembly. Such a test cannot print, and fails by trapping.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
