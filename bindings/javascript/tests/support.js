// The installed package, the command to compare it with, and the checkout's sample modules.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "spvkit";

export const checkout = process.env.SPVKIT_CHECKOUT;
export const spvkit = await load();

/** Runs the command. `words` are parted by spaces, and a shader stands for its file. */
export function command(words, ...shaders) {
  const all = [...words.split(" "), ...shaders.map((shader) => shader.name)];
  const { status, stdout, stderr } = spawnSync(process.env.SPVKIT_COMMAND, all);
  return {
    status,
    bytes: new Uint8Array(stdout),
    text: stdout.toString(),
    errors: stderr.toString(),
    get json() {
      return this.text
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    },
  };
}

export function fileAt(name) {
  return { name, data: readFileSync(name) };
}

export function sample(name) {
  return fileAt(join(checkout, name.includes("/") ? "" : "tests/modules", `${name}.spvasm`));
}

export const samples = ["examples", "tests/modules", "web/examples"].flatMap((folder) =>
  readdirSync(join(checkout, folder))
    .filter((name) => name.endsWith(".spvasm"))
    .map((name) => fileAt(join(checkout, folder, name))),
);
