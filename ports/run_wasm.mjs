// node run_wasm.mjs PROGRAM.wasm [ARGUMENT]...
// Runs a WASI program, which sees the current folder and its parent, by relative paths.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const preopens = { ".": ".", "..": ".." };
const wasi = new WASI({ version: "preview1", args, env: process.env, preopens });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
