import { BAD_ARGUMENT, Bridge, bytesOf, INVALID, OK, textOf } from "./bridge.js";
import type { Call, Outcome } from "./bridge.js";
import * as option from "./options.js";
import type { Constants, Data, RewriteOptions, Shader, Source } from "./options.js";
import { readOutline } from "./outline.js";
import type { Pipeline, Reflection } from "./reflection.js";
import type { Edited, Finding, Form, Optimized, Outline, Report, Requirements } from "./results.js";

export type * from "./reflection.js";
export type * from "./results.js";
export type {
  AssembleOptions,
  Constants,
  Data,
  DeviceOptions,
  DisassembleOptions,
  EditOptions,
  LinkOptions,
  OptimizeOptions,
  PipelineOptions,
  RewriteOptions,
  Shader,
  Source,
  ValidateOptions,
} from "./options.js";

const AS_VERSION_FROM_COMMENT = 1 << 2;
const recipes = ["speed", "size"];

/** The input is at fault. An option that is at fault gives a RangeError instead. */
export class SpvkitError extends Error {
  override readonly name = "SpvkitError";
  /** One for each module that has findings. */
  readonly reports: Report[];
  /** Those of all the reports. There are none if the message is all that is known. */
  readonly findings: Finding[];

  constructor(failure: string, reports: Report[]) {
    const findings = reports.flatMap((report) => report.findings);
    super(failure || findings.find((finding) => finding.severity === "error")?.message);
    this.reports = reports.filter((report) => report.findings.length);
    this.findings = findings;
  }
}

function shaderOf(source: Source): Shader {
  return "data" in Object(source) ? (source as Shader) : { data: source as Data };
}

function* fileCalls(source: Source, defaultName: string): Generator<Call> {
  const { data, name = defaultName, constants = {}, entry } = shaderOf(source);
  const bytes = bytesOf(data);
  yield ["request_add_file", name, bytes, bytes.length, entry];
  for (const [key, value] of Object.entries(constants))
    yield ["request_set_constant", `${key}=${Object.is(value, -0) ? "-0.0" : String(value)}`];
}

function* optionCalls({ env, device, has, allow = [] }: RewriteOptions): Generator<Call> {
  if (env !== undefined && device !== undefined)
    throw new RangeError("a device decides the environment, so give only one of the two");
  if (has && device === undefined) throw new RangeError("'has' needs a device to add to");
  if (env !== undefined) yield ["request_set_env", env];
  if (device !== undefined) yield ["request_set_device", device];
  for (const [name, values] of Object.entries(has ?? {}))
    for (const [index, value] of [values].flat().entries())
      yield ["request_change_device", name, index, BigInt(value)];
  for (const rule of allow) yield ["request_allow", rule];
}

function reportsOf({ reports }: Outcome): Report[] {
  return reports.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Report] : []));
}

function errorOf(outcome: Outcome): Error {
  if (outcome.status === INVALID) return new SpvkitError(outcome.failure, reportsOf(outcome));
  if (outcome.status === BAD_ARGUMENT) return new RangeError(outcome.failure);
  return new Error("out of memory");
}

function editedOf(outcome: Outcome): Edited {
  const warnings = reportsOf(outcome).flatMap((report) => report.findings);
  return { module: outcome.result, warnings };
}

function requireSome(sources: readonly Source[]): readonly Source[] {
  if (!sources.length) throw new RangeError("there is no module to work on");
  return sources;
}

/** The library. Every job is synchronous, and returns plain data that needs no freeing. */
export class Spvkit {
  readonly version: string;
  readonly environments: readonly string[];
  readonly devices: readonly string[];
  readonly edits: readonly string[];
  readonly #bridge: Bridge;

  /** Takes the compiled "spvkit/spvkit.wasm". `load` finds and compiles that file. */
  constructor(code: WebAssembly.Module) {
    this.#bridge = new Bridge(code);
    const { rows } = this.#run([], {}, ["job_names"]);
    const names = (tag: string) => rows.find((row) => row[0] === tag)?.slice(1) as string[];
    this.version = names("version").join();
    this.environments = names("environments");
    this.devices = names("devices");
    this.edits = names("edits");
  }

  /** The bytes of WebAssembly memory, which follow the largest job so far. */
  get memorySize(): number {
    return this.#bridge.memory.byteLength;
  }

  /** What the content shows the data to be. Every job but `assemble` takes the first three. */
  formOf(source: Source): Form {
    return this.#run([source], {}, ["job_form"]).rows.join() as Form;
  }

  /** The module that the other jobs see, given the same environment or device. */
  binaryOf(source: Source, options: option.ValidateOptions = {}): Uint8Array<ArrayBuffer> {
    return this.#run([source], options, ["job_binary"]).result;
  }

  /** Gives a report for any input, valid or not. */
  validate(source: Source, options: option.ValidateOptions = {}): Report {
    const outcome = this.#attempt([source], options, ["job_validate"]);
    const [report] = reportsOf(outcome);
    if (!report || outcome.status > INVALID) throw errorOf(outcome);
    return report;
  }

  assemble(source: Source, options: option.AssembleOptions = {}): Uint8Array<ArrayBuffer> {
    if (options.env === "auto") throw new RangeError("assembly needs a definite environment");
    const version = options.env === undefined ? AS_VERSION_FROM_COMMENT : 0;
    const flags = option.bitsOf(option.assembleSwitches, options) | version;
    return this.#run([source], options, ["job_assemble", flags]).result;
  }

  disassemble(source: Source, options: option.DisassembleOptions = {}): string {
    const flags = option.bitsOf(option.disassembleSwitches, options);
    return textOf(this.#run([source], {}, ["job_disassemble", flags]).result);
  }

  reflect(source: Source): Reflection {
    return JSON.parse(textOf(this.#run([source], {}, ["job_reflect"]).result)) as Reflection;
  }

  /** Makes every specialization constant a plain one, at its default unless it is given here. */
  specialize(source: Source, constants: Constants = {}): Uint8Array<ArrayBuffer> {
    const shader = shaderOf(source);
    const settled = { ...shader, constants: { ...shader.constants, ...constants } };
    return this.#run([settled], {}, ["job_specialize"]).result;
  }

  optimize(source: Source, options: option.OptimizeOptions = {}): Optimized {
    const recipe = recipes.indexOf(options.recipe ?? "speed");
    if (recipe < 0) throw new RangeError('the recipe is "speed" or "size"');
    const flags = option.bitsOf(option.optimizeSwitches, options);
    const outcome = this.#run([source], options, ["job_optimize", flags, recipe, options.legalize]);
    const tally = Object.fromEntries(outcome.rows) as Optimized["tally"];
    return { ...editedOf(outcome), tally };
  }

  /** Makes the edits in order. Each is NAME or NAME=ARGUMENT, as in "rebind=0:1=2:0". */
  edit(source: Source, edits: readonly string[], options: option.EditOptions = {}): Edited {
    const additions = edits.map((edit): Call => {
      const [name, argument] = edit.split(/=(.*)/s);
      return ["request_add_edit", name, argument];
    });
    const job: Call = ["job_edit", options.ignoreMissing];
    return editedOf(this.#run([source], options, ...additions, job));
  }

  link(sources: readonly Source[], options: option.LinkOptions = {}): Uint8Array<ArrayBuffer> {
    if (options.env === "auto") throw new RangeError("linking needs a definite environment");
    const flags = option.bitsOf(option.linkSwitches, options);
    return this.#run(requireSome(sources), options, ["job_link", flags]).result;
  }

  /** What the modules need of a Vulkan device between them, or what the given one lacks. */
  requires(sources: Source | readonly Source[], options: option.DeviceOptions = {}): Requirements {
    const { result } = this.#run(requireSome([sources].flat()), options, ["job_requires"]);
    return JSON.parse(textOf(result)) as Requirements;
  }

  /** Stages that do not fit together give a result that is not `valid`, with their reports. */
  pipeline(sources: readonly Source[], options: option.PipelineOptions = {}): Pipeline {
    const flags = option.bitsOf(option.pipelineSwitches, options);
    const outcome = this.#run(requireSome(sources), options, ["job_pipeline", flags]);
    const layout = JSON.parse(textOf(outcome.result)) as Omit<Pipeline, "reports">;
    return { ...layout, reports: reportsOf(outcome) };
  }

  /** The functions with their control flow, and the lines behind the instructions. */
  outline(source: Source): Outline {
    return readOutline(this.#run([source], {}, ["job_outline"]).rows);
  }

  /** What a rule demands, and where a specification says so. */
  explain(rule: string): { summary: string; reference: string } {
    const [, summary, reference] = this.#run([], {}, ["job_explain", rule]).rows.flat();
    return { summary: String(summary), reference: String(reference) };
  }

  #attempt(sources: readonly Source[], options: RewriteOptions, ...jobs: Call[]): Outcome {
    const flags = option.bitsOf(option.validationSwitches, options);
    const files = sources.flatMap((source, index) => [
      ...fileCalls(source, sources.length > 1 ? `module ${String(index + 1)}` : "module"),
    ]);
    return this.#bridge.run(
      [sources.length, flags, options.maxErrors ?? 100, options.validate === false],
      [...optionCalls(options), ...files, ...jobs],
    );
  }

  #run(sources: readonly Source[], options: RewriteOptions, ...jobs: Call[]): Outcome {
    const outcome = this.#attempt(sources, options, ...jobs);
    if (outcome.status !== OK) throw errorOf(outcome);
    return outcome;
  }
}
