import { Spvkit } from "./spvkit.js";

export * from "./spvkit.js";

/** Fetches and compiles the library. Call it once, and keep the result. */
export async function load(): Promise<Spvkit> {
  const response = await fetch(new URL("./spvkit.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} did not load: ${response.statusText}`);
  return new Spvkit(await WebAssembly.compile(await response.arrayBuffer()));
}
