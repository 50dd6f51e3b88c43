import { readFile } from "node:fs/promises";
import { Spvkit } from "./spvkit.js";

export * from "./spvkit.js";

/** Compiles the library. Call it once, and keep the result. */
export async function load(): Promise<Spvkit> {
  const code = await readFile(new URL("./spvkit.wasm", import.meta.url));
  return new Spvkit(await WebAssembly.compile(code));
}
