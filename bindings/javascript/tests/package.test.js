// What has no counterpart in the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { SpvkitError } from "spvkit";
import { checkout, sample, samples, spvkit } from "./support.js";

const lighting = sample("examples/lighting");
const binary = spvkit.assemble(sample("web/examples/lights"));

test("it has no install script and no dependency", () => {
  const manifest = JSON.parse(readFileSync("node_modules/spvkit/package.json", "utf8"));
  assert.deepEqual([manifest.scripts, manifest.dependencies], [undefined, undefined]);
  assert.equal(manifest.version, spvkit.version);
});

test("a module may come in any form", () => {
  const text = spvkit.disassemble(binary);
  const words = new Uint32Array(binary.buffer);
  const hex = [...words].map((word) => `0x${word.toString(16).padStart(8, "0")}`).join(", ");
  const unaligned = Uint8Array.of(0, ...binary).subarray(1);
  for (const data of [
    binary.buffer,
    words,
    new DataView(binary.buffer),
    unaligned,
    hex,
    Buffer.from(binary).swap32(),
  ])
    assert.equal(spvkit.disassemble(data), text);
  const windows = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.deepEqual(spvkit.assemble(windows), spvkit.assemble(text));
  const forms = [binary, hex, windows, "#version 450"].map((data) => spvkit.formOf(data));
  assert.deepEqual(forms, ["binary", "hex", "assembly", "other"]);
});

test("assembly takes its version from its comment, or else from the environment", () => {
  const minorVersion = (source) => spvkit.binaryOf(source, { device: "vulkan1.2" })[5];
  assert.deepEqual([lighting, "; Version: 1.1\nOpNop"].map(minorVersion), [5, 1]);
});

test("an error carries the findings", () => {
  const { findings } = spvkit.validate(lighting);
  assert.equal(findings.length, 2);
  assert.throws(() => spvkit.optimize(lighting), { findings, message: findings[0].message });
  assert.throws(
    () => spvkit.assemble("OpCapability Shader\nOpNothing"),
    (error) => error instanceof SpvkitError && error.findings[0].assembly.line === 2,
  );
});

test("a wrong option is named", () => {
  for (const [job, message] of [
    [() => spvkit.validate(binary, { env: "vulkan9" }), /vulkan9/],
    [() => spvkit.validate(binary, { device: "toaster" }), /toaster/],
    [() => spvkit.validate(binary, { device: "vulkan1.0", has: { wings: true } }), /wings/],
    [() => spvkit.validate(binary, { device: "vulkan1.0", env: "spv1.0" }), /only one/],
    [() => spvkit.validate(binary, { allow: ["anything"] }), /anything/],
    [() => spvkit.optimize(binary, { recipe: "taste" }), /recipe/],
    [() => spvkit.edit(binary, ["polish"]), /polish/],
    [() => spvkit.edit(binary, ["rebind=1"]), /SET:BINDING/],
    [() => spvkit.pipeline([{ data: binary, entry: "other" }]), /other/],
    [() => spvkit.link([]), /no module/],
    [() => spvkit.explain("no-rule"), /no-rule/],
  ])
    assert.throws(job, { name: "RangeError", message });
  for (const source of [7, null, undefined])
    assert.throws(() => spvkit.validate(source), { name: "TypeError", message: /a module is/ });
});

test("the outline has lines, source and blocks", () => {
  const { lines, sources, functions } = spvkit.outline(lighting);
  const { instruction, source } = sources[1];
  assert.deepEqual(source, {
    file: "lighting.frag",
    line: 6,
    column: 18,
    text: "  float w = color[4];",
  });
  assert.equal(
    lighting.data.toString().split("\n")[lines[instruction - 1] - 1],
    "OpLine %file 6 18",
  );
  assert.deepEqual(
    functions.map(({ name, entry_point }) => [name, entry_point]),
    [["main", true]],
  );
  const { blocks } = spvkit.outline(binary).functions[0];
  const loop = blocks.find((block) => block.continue_target);
  assert.deepEqual(blocks.find((block) => block.label === loop.continue_target).successors, [
    loop.label,
  ]);
});

test("damaged modules give errors, and leave the library fit for use", () => {
  const before = spvkit.optimize(binary).module;
  let refused = 0;
  for (let at = 0; at < binary.length; at += 13) {
    const damaged = binary.with(at, binary[at] ^ (1 << (at % 8)));
    for (const job of ["validate", "disassemble", "reflect", "optimize", "requires", "outline"])
      try {
        spvkit[job](damaged);
      } catch (error) {
        assert.ok(error instanceof SpvkitError && error.message, `${job} at ${at}: ${error}`);
        refused++;
      }
  }
  assert.ok(refused > 100);
  assert.deepEqual(spvkit.optimize(binary).module, before);
});

test("the declarations describe real results, with no key missing or extra", () => {
  const results = samples.flatMap((shader) => [
    ["Report", spvkit.validate(shader, { env: "vulkan1.0" })],
    ["Reflection", spvkit.reflect(shader)],
    ["Requirements", spvkit.requires(shader)],
    ["Outline", spvkit.outline(shader)],
  ]);
  results.push(["Pipeline", spvkit.pipeline([binary, sample("examples/triangle")])]);
  const lines = [
    'import * as spvkit from "spvkit";',
    '(await spvkit.load()).optimize("", { recipe: "size" }).module satisfies Uint8Array;',
    ...results.map(([type, value]) => `(${JSON.stringify(value)}) satisfies spvkit.${type};`),
  ];
  writeFileSync("results.ts", lines.join("\n"));
  const flags =
    "--strict --noEmit --skipDefaultLibCheck --target es2022 --module nodenext results.ts".split(
      " ",
    );
  const { status, stdout } = spawnSync(join(checkout, "node_modules/.bin/tsc"), flags);
  assert.deepEqual([stdout.toString(), status], ["", 0]);
});
