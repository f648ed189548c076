// Ownership of what lives in the module's memory.

import * as abi from "./abi.js";
import { refuse } from "./error.js";
import { bytes, wasm } from "./module.js";
import { begin, copied, reserve } from "./scratch.js";
import { answered } from "./status.js";
import { getU32 } from "./values.js";

const forgotten = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** An object in the module's memory. */
export abstract class Handle {
  #address: number;
  readonly #free: () => void;

  /** @internal */
  constructor(made: Made, free: (address: number) => void) {
    this.#address = made.address;
    // Bound, as a closure would keep `this` alive.
    this.#free = free.bind(undefined, made.address);
    forgotten.register(this, this.#free, this);
  }

  /** Gives its memory back now. Otherwise the garbage collector does, some time after it was last used. */
  free(): void {
    if (this.#address === 0) return;
    forgotten.unregister(this);
    this.#address = 0;
    this.#free();
  }

  /** @internal */
  get address(): number {
    return this.#address || refuse(`the ${this.constructor.name} has been freed`);
  }

  /** Begins a call on this object, and gives its address. @internal */
  begin(): number {
    begin();
    return this.address;
  }
}

/** An object that the module has just made. A constructor takes it in place of its settings. */
export class Made {
  readonly address: number;

  constructor(make: (out: number) => number) {
    begin();
    const out = reserve(4);
    answered(make(out));
    this.address = getU32(out);
  }
}

/** The address of an argument. The module would take any other kind of object for the one that it expects. */
export function addressOf<T extends Handle>(handle: T, Kind: { prototype: T; name: string }, name: string): number {
  const isOfKind = Object.prototype.isPrototypeOf.call(Kind.prototype, handle);
  return isOfKind ? handle.address : refuse(`\`${name}\` must be a ${Kind.name}`);
}

/** The bytes of a model file. */
export function save(model: Handle, write: (model: number, out: number) => number): Uint8Array<ArrayBuffer> {
  const address = model.begin();
  const out = reserve(abi.Bytes.SIZE);
  answered(write(address, out));
  const start = getU32(out + abi.Bytes.data);
  try {
    return bytes.slice(start, start + getU32(out + abi.Bytes.size));
  } finally {
    wasm.forecase_bytes_free(out);
  }
}

/** Makes an object from the bytes of a model file. */
export function load(file: Uint8Array | ArrayBuffer, read: (data: number, size: number, out: number) => number): Made {
  const data = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!(data instanceof Uint8Array)) refuse("a model must be a Uint8Array or an ArrayBuffer");
  return new Made((out) => read(copied(data), data.length, out));
}
