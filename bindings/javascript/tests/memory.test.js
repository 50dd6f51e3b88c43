// This has a process to itself, so that no room is left over from a larger job to hide a leak in.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sample, spvkit } from "./support.js";

const lighting = sample("examples/lighting");

test("memory does not grow over 10,000 calls of each job", () => {
  const [wasteful, editable, stages, main, library, broken] = [
    "wasteful",
    "editable",
    "stages",
    "scale_main",
    "scale_library",
    "examples/lighting",
  ].map((name) => spvkit.assemble(sample(name)));
  const fails = (job) => () => assert.throws(job);
  const jobs = [
    () => spvkit.validate(lighting, { device: "vulkan1.3" }),
    () => spvkit.assemble(lighting),
    () => spvkit.disassemble(broken),
    () => spvkit.reflect(editable),
    () => spvkit.specialize(stages, { COUNT: 2 }),
    () => spvkit.optimize(wasteful),
    () => spvkit.edit(wasteful, ["strip-debug"]),
    () => spvkit.link([main, library]),
    () => spvkit.requires([stages, editable]),
    () => spvkit.pipeline([stages]),
    () => spvkit.outline(broken),
    fails(() => spvkit.optimize(broken)),
    fails(() => spvkit.assemble("OpNothing")),
    fails(() => spvkit.link([main])),
    fails(() => spvkit.edit(editable, ["polish"])),
  ];
  function sizesAfter(rounds) {
    for (let round = 0; round < rounds; round++) for (const job of jobs) job();
    globalThis.gc();
    return [spvkit.memorySize, process.memoryUsage().heapUsed];
  }
  const [wasmBefore, heapBefore] = sizesAfter(100);
  const [wasmAfter, heapAfter] = sizesAfter(10_000);
  assert.equal(wasmAfter, wasmBefore);
  assert.ok(heapAfter < heapBefore + 1_000_000, `${heapBefore} bytes became ${heapAfter}`);
});
