// The keys are those of the command's JSON, which the manual describes.

export type Form = "binary" | "hex" | "assembly" | "other";

/** A place in a shader's source, or in assembly. Lines and columns count from 1. */
export interface Place {
  file: string | null;
  line: number;
  column: number | null;
  text: string | null;
}

export interface Finding {
  rule: string;
  severity: "error" | "warning";
  message: string;
  vuid: string | null;
  /** Counted from 1; null for the module as a whole. */
  instruction: number | null;
  instruction_text: string | null;
  function: string | null;
  /** In the shader if the module says where, and otherwise as `assembly`. */
  source: Place | null;
  assembly: Place | null;
  ids: { name: string; id: number }[];
  notes: { message: string; instruction: number | null; source: Place | null }[];
}

export interface Report {
  file: string;
  valid: boolean;
  findings: Finding[];
  /** Whether checking stopped at the limit on errors. */
  cut_short: boolean;
  /** What the environment "auto" stood for. */
  chosen_env: string | null;
  /** Why the input could not be checked at all, such as that it is another kind of file. */
  error: string | null;
}

export interface Edited {
  module: Uint8Array<ArrayBuffer>;
  warnings: Finding[];
}

export interface Optimized extends Edited {
  /** What was done and how often, under names such as "calls-inlined". */
  tally: Record<string, number>;
}

/** One way to meet a requirement. */
export interface Enabler {
  kind: string;
  name: string;
  struct: string | null;
  value: string | null;
  version: string | null;
  extension: string | null;
  /** For a limit: the number, and the element of an array. */
  figure?: number;
  index?: number;
}

export interface Requirement {
  kind: string;
  name: string;
  implied: boolean;
  alternatives: Enabler[];
  rule: string;
  vuid: string | null;
  file: string | null;
  instruction: number | null;
  instruction_text: string | null;
  source: Place | null;
}

export interface Requirements {
  spirv_version: string;
  /** Null if no version of Vulkan takes the modules. */
  vulkan_version: string | null;
  requirements: Requirement[];
}

/** Blocks refer to each other by their labels. */
export interface FlowBlock {
  label: number;
  /** The numbers of its first and last instruction. */
  first: number;
  last: number;
  reachable: boolean;
  merge: number | null;
  continue_target: number | null;
  /** Each once, in the order of the block's last instruction. */
  successors: number[];
}

export interface FlowFunction {
  id: number;
  name: string | null;
  instruction: number;
  entry_point: boolean;
  /** Why its blocks make no graph. */
  error: string | null;
  blocks: FlowBlock[];
}

/** What a viewer shows beside the assembly. Instructions count from 1. */
export interface Outline {
  /** If the input is assembly, instruction n starts on the line `lines[n - 1]`. */
  lines: number[];
  /** Each instruction whose place in the shader differs from that of the one before. */
  sources: { instruction: number; source: Place | null }[];
  functions: FlowFunction[];
}
