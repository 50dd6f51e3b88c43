// Each job gives what the command gives.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { SpvkitError } from "spvkit";
import { command, fileAt, sample, samples, spvkit } from "./support.js";

function saved(name, data) {
  writeFileSync(name, data);
  return fileAt(name);
}

const lights = sample("web/examples/lights");
const binary = saved("lights.spv", spvkit.assemble(lights));
const cut = saved("cut.spv", binary.data.subarray(0, 2000));

/** The job fails exactly where the command does. */
function assertSame(job, ran, read = () => ran.bytes) {
  if (ran.status === 0) assert.deepEqual(job(), read());
  else assert.throws(job, ran.status === 1 ? SpvkitError : RangeError);
}

function flagOf(name) {
  return `--${name.replace(/[A-Z]|\d+/g, "-$&").toLowerCase()}`.replace(
    "local-size-id",
    "localsizeid",
  );
}

test("the version", () => {
  assert.equal(command("--version").text.split(" ")[1], spvkit.version);
});

test("validate", () => {
  const odd = [cut, saved("empty", ""), saved("a.frag", "#version 450\n"), saved("typo", "OpNo\n")];
  const shaders = [...samples, binary, ...odd];
  for (const [flags, options] of [
    ["--max-errors 100", {}],
    ["--target-env auto", { env: "auto" }],
    ["--target-env vulkan1.1 --strict", { env: "vulkan1.1", strict: true }],
    ["--target-env opencl2.0 --max-errors 1", { env: "opencl2.0", maxErrors: 1 }],
    [
      "--device vulkan1.1 --allow device-capability",
      { device: "vulkan1.1", allow: ["device-capability"] },
    ],
    ["--device vulkan1.1", { device: "vulkan1.1" }],
    ["--device vulkan1.1 --has shaderInt64", { device: "vulkan1.1", has: { shaderInt64: true } }],
  ]) {
    const reports = shaders.map((shader) => spvkit.validate(shader, options));
    assert.deepEqual(reports, command(`val --format json ${flags}`, ...shaders).json, flags);
  }
});

test("validate, with each way to accept more", () => {
  const text = lights.data.toString().replace("%Scene 2 Offset 64", "%Scene 2 Offset 52");
  const packed = saved("packed.spvasm", text);
  const verdicts = [
    "relaxBlockLayout",
    "uniformBufferStandardLayout",
    "scalarBlockLayout",
    "workgroupScalarBlockLayout",
    "skipBlockLayout",
    "allowLocalSizeId",
    "allowVulkan32BitBitwise",
  ].map((name) => {
    const report = spvkit.validate(packed, { env: "vulkan1.0", [name]: true });
    assert.deepEqual(
      [report],
      command(`val --format json --target-env vulkan1.0 ${flagOf(name)}`, packed).json,
    );
    return report.valid;
  });
  assert.deepEqual(new Set(verdicts), new Set([true, false]));
});

test("validate, as specialized", () => {
  const variants = sample("variants");
  const report = spvkit.validate({ ...variants, constants: { 0: 3 } });
  assert.equal(report.valid, false);
  assert.deepEqual([report], command("val --format json --spec 0=3", variants).json);
});

test("assemble", () => {
  for (const shader of samples)
    assertSame(() => spvkit.assemble(shader), command("as -o -", shader));
  for (const [flags, options] of [
    ["--target-env vulkan1.2", { env: "vulkan1.2" }],
    ["--preserve-numeric-ids", { preserveNumericIds: true }],
    ["--exact", { exact: true }],
  ])
    assert.deepEqual(spvkit.assemble(lights, options), command(`as -o - ${flags}`, lights).bytes);
});

test("disassemble", () => {
  for (const shader of [...samples, cut]) {
    const ran = command("dis", shader);
    assertSame(
      () => spvkit.disassemble(shader),
      ran,
      () => ran.text,
    );
  }
  for (const name of [
    "rawId",
    "noIndent",
    "noHeader",
    "offsets",
    "comment",
    "nestedIndent",
    "reorderBlocks",
    "color",
  ])
    assert.equal(
      spvkit.disassemble(binary, { [name]: true }),
      command(`dis ${flagOf(name)}`, binary).text,
    );
  assert.equal(spvkit.disassemble(cut, { recover: true }), command("dis --recover", cut).text);
});

test("reflect", () => {
  for (const shader of [...samples, cut]) {
    const ran = command("reflect --format json", shader);
    assertSame(
      () => spvkit.reflect(shader),
      ran,
      () => ran.json[0],
    );
  }
  const stages = sample("stages");
  assert.deepEqual(
    [spvkit.reflect({ ...stages, constants: { COUNT: 7 } })],
    command("reflect --format json --spec COUNT=7", stages).json,
  );
});

test("specialize", () => {
  for (const [name, key, value] of [
    ["stages", "COUNT", 2],
    ["stages", 5, 4n],
    ["stages", "MISSING", 1],
    ["stages", "COUNT", 0.5],
    ["variants", 0, 3],
  ])
    assertSame(
      () => spvkit.specialize(sample(name), { [key]: value }),
      command(`specialize -o - --spec ${key}=${value}`, sample(name)),
    );
});

test("optimize", () => {
  for (const shader of samples)
    assertSame(() => spvkit.optimize(shader).module, command("opt -o -", shader));
  const wasteful = sample("wasteful");
  const optimized = (options) => spvkit.optimize(wasteful, options).module;
  assert.deepEqual(optimized({ recipe: "size" }), command("opt -o - -Os", wasteful).bytes);
  for (const name of [
    "keepBindings",
    "keepInterface",
    "keepSpecConstants",
    "keepIds",
    "freeze",
    "legalize",
  ])
    assert.deepEqual(
      optimized({ [name]: true }),
      command(`opt -o - ${flagOf(name)}`, wasteful).bytes,
      name,
    );
  const [{ done }] = command("opt -o lights.opt.spv --report --format json", lights).json;
  assert.deepEqual(spvkit.optimize(lights).tally, done);
});

test("edit", () => {
  const editable = saved("editable.spv", spvkit.assemble(sample("editable"), { env: "spv1.3" }));
  for (const edits of [
    ["rebind=albedo=2:3", "strip-debug"],
    ["keep-entry=paint", "rename-entry=paint=main", "trim-capabilities"],
    ["rebind=missing=2:3"],
  ]) {
    const flags = edits.map((edit) => `--apply ${edit}`).join(" ");
    assertSame(() => spvkit.edit(editable, edits).module, command(`edit -o - ${flags}`, editable));
    assert.deepEqual(
      spvkit.edit(editable, edits, { ignoreMissing: true }).module,
      command(`edit -o - --ignore-missing ${flags}`, editable).bytes,
    );
  }
});

test("link", () => {
  const parts = [sample("scale_main"), sample("scale_library")];
  assert.deepEqual(spvkit.link(parts), command("link -o -", ...parts).bytes);
  for (const name of ["createLibrary", "allowPartialLinkage"])
    for (const some of [parts, parts.slice(0, 1)])
      assertSame(
        () => spvkit.link(some, { [name]: true }),
        command(`link -o - ${flagOf(name)}`, ...some),
      );
  const reports = command("link -o unwritten.spv --format json", parts[0]).json;
  assert.throws(() => spvkit.link([parts[0]]), { name: "SpvkitError", reports });
});

test("requires", () => {
  const shaders = [sample("stages"), sample("resources")];
  assert.deepEqual([spvkit.requires(shaders)], command("requires --format json", ...shaders).json);
  assert.deepEqual(
    [spvkit.requires(shaders[0], { device: "vulkan1.1" })],
    command("requires --format json --vulkan 1.1", shaders[0]).json,
  );
});

test("pipeline", () => {
  const stages = sample("stages");
  for (const [entry, flags, options, valid] of [
    ["Fragment:main", "--maintenance4", { maintenance4: true }, true],
    ["Fragment:main", "--all-bindings", { allBindings: true }, true],
    ["arrays", "--shader-objects", { shaderObjects: true }, false],
  ]) {
    const { reports, ...layout } = spvkit.pipeline(
      [
        { ...stages, entry: "Vertex:main" },
        { ...stages, entry },
      ],
      options,
    );
    const words = `pipeline --format json ${flags} --entry Vertex:main ${stages.name} --entry ${entry}`;
    assert.deepEqual([...reports, layout], command(words, stages).json);
    assert.equal(layout.valid, valid);
  }
});

test("a wrong kind of file gets the command's message", () => {
  const foreign = saved("a.dxil", "DXBC\0\0\0\0");
  const message = command("dis", foreign).errors.replace("a.dxil: error: ", "").trim();
  assert.match(message, /Direct3D/);
  for (const job of ["disassemble", "reflect", "optimize", "requires", "outline"])
    assert.throws(() => spvkit[job](foreign), { name: "SpvkitError", message });
});
