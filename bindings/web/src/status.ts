import * as abi from "./abi.js";
import { type ErrorCode, ForecaseError } from "./error.js";
import { refreshViews, wasm } from "./module.js";
import { readText } from "./text.js";

const CODES: Partial<Record<number, ErrorCode>> = {
  [abi.STATUS_INVALID_ARGUMENT]: "invalid-argument",
  [abi.STATUS_BAD_MODEL]: "bad-model",
  [abi.STATUS_OUT_OF_MEMORY]: "out-of-memory",
  [abi.STATUS_TOO_LARGE]: "too-large",
};

/** Follows every call into the module. It throws for an error, and otherwise says whether there was an answer. */
export function answered(status: number): boolean {
  refreshViews();
  if (status < 0) fail(status);
  return status === abi.STATUS_OK;
}

function fail(status: number): never {
  throw new ForecaseError(CODES[status] ?? "internal", readText(wasm.forecase_last_error() >>> 0));
}
