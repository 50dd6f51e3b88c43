/** A binary module, hex text or assembly, as the command takes them. */
export type Data = string | ArrayBuffer | ArrayBufferView;

/** Values of specialization constants, by SpecId or by name. A string is read as in assembly. */
export type Constants = Record<string | number, number | bigint | boolean | string>;

export interface Shader {
  data: Data;
  /** What findings call it. */
  name?: string;
  constants?: Constants;
  /** For a pipeline: NAME or STAGE:NAME. Without it, every entry point is a stage. */
  entry?: string;
}

export type Source = Data | Shader;

// In each list of switches, the position is the bit or the value that the library has for it.

export const validationSwitches = [
  "strict",
  "relaxLogicalPointer",
  "relaxBlockLayout",
  "uniformBufferStandardLayout",
  "scalarBlockLayout",
  "workgroupScalarBlockLayout",
  "skipBlockLayout",
  "relaxStructStore",
  "allowLocalSizeId",
  "allowOffsetTextureOperand",
  "allowVulkan32BitBitwise",
  "beforeHlslLegalization",
] as const;

export const assembleSwitches = ["preserveNumericIds", "exact"] as const;

export const disassembleSwitches = [
  "rawId",
  "noIndent",
  "noHeader",
  "offsets",
  "comment",
  "nestedIndent",
  "reorderBlocks",
  "color",
  "handleUnknownOpcodes",
  "recover",
] as const;

export const optimizeSwitches = [
  "keepBindings",
  "keepInterface",
  "keepSpecConstants",
  "keepIds",
  "freeze",
  "explain",
] as const;

export const linkSwitches = [
  "createLibrary",
  "allowPartialLinkage",
  "allowPointerMismatch",
  "useHighestVersion",
] as const;

export const pipelineSwitches = ["maintenance4", "allBindings", "shaderObjects"] as const;

export type Switches<Names extends readonly string[]> = Partial<Record<Names[number], boolean>>;

export function bitsOf<Name extends string>(
  names: readonly Name[],
  options: Partial<Record<NoInfer<Name>, boolean>>,
): number {
  return names.reduce((bits, name, bit) => (options[name] ? bits | (1 << bit) : bits), 0);
}

export interface DeviceOptions {
  /** One of `Spvkit.devices`. It decides the environment. */
  device?: string;
  /** Extensions, features and limits to set on that device, as the Vulkan registry spells them. */
  has?: Record<string, boolean | number | readonly number[]>;
}

export interface ValidateOptions extends Switches<typeof validationSwitches>, DeviceOptions {
  /** One of `Spvkit.environments`, or "auto". The default is "spv1.6". */
  env?: string;
  /** Rules whose errors become warnings. */
  allow?: readonly string[];
  /** The default is 100. */
  maxErrors?: number;
}

export interface RewriteOptions extends ValidateOptions {
  /** False skips validation. */
  validate?: boolean;
}

export interface AssembleOptions extends Switches<typeof assembleSwitches> {
  /** Gives the version of SPIR-V, which is otherwise that of the header comment, or else 1.6. */
  env?: string;
}

export type DisassembleOptions = Switches<typeof disassembleSwitches>;

export interface OptimizeOptions extends RewriteOptions, Switches<typeof optimizeSwitches> {
  /** The default is "speed". */
  recipe?: "speed" | "size";
  legalize?: boolean;
}

export interface EditOptions extends RewriteOptions {
  ignoreMissing?: boolean;
}

export interface LinkOptions extends RewriteOptions, Switches<typeof linkSwitches> {}

export interface PipelineOptions extends DeviceOptions, Switches<typeof pipelineSwitches> {}
