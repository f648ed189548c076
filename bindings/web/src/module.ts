// The one instance of the WebAssembly module, and views of its memory.

import type { Functions } from "./abi.js";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  forecase_allocate: (size: number) => number;
  forecase_deallocate: (memory: number, size: number) => void;
}

/** Where the module is, or the module itself. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs"): { readFileSync(file: URL): BufferSource };
}

export let wasm: Exports;
export let bytes = new Uint8Array();
export let view = new DataView(bytes.buffer);
let loading: Promise<void> | undefined;
let isLoaded = false;

/** Loads the module, by default from beside this file. Wait for it before making anything. Later calls do nothing. */
export function init(source: Source = new URL("./forecase.wasm", import.meta.url)): Promise<void> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source: Source): Promise<void> {
  wasm = (await WebAssembly.instantiate(await compile(source))).exports as unknown as Exports;
  isLoaded = true;
  refreshViews();
}

async function compile(source: Source): Promise<WebAssembly.Module> {
  // Node cannot fetch a file. Its module is asked for in a way that bundlers leave alone.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs");
  if (files && source instanceof URL && source.protocol === "file:") return compile(files.readFileSync(source));
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (source instanceof WebAssembly.Module) return source;
  if (!("headers" in source)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`${source.url} gave status ${source.status}; tell init() where forecase.wasm is`);
  // Streaming needs this type, which not every host sends.
  const canStream = source.headers.get("Content-Type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(source) : WebAssembly.compile(await source.arrayBuffer());
}

export function assertLoaded(): void {
  if (!isLoaded) throw new Error("forecase is not loaded; call `await init()` first");
}

/** Any call into the module may grow its memory, which empties the old views. */
export function refreshViews(): void {
  if (bytes.length > 0) return;
  bytes = new Uint8Array(wasm.memory.buffer);
  view = new DataView(wasm.memory.buffer);
}
