/** Why a call failed. */
export type ErrorCode = "invalid-argument" | "bad-model" | "out-of-memory" | "too-large" | "internal";

/** A refused call. Unless its code is `internal`, nothing has changed. */
export class ForecaseError extends Error {
  override readonly name = "ForecaseError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(message: string): never {
  throw new ForecaseError("invalid-argument", message);
}
