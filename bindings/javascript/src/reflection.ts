// The keys are those of the command's JSON, which the manual describes. A missing name is "".
import type { Report } from "./results.js";

export interface DataType {
  base: "bool" | "int" | "uint" | "float" | "struct" | "pointer" | "opaque";
  width: number;
  rows: number;
  columns: number;
  encoding?: string;
  id?: number;
  name?: string;
  /** The outermost first. A runtime array has the length 0. */
  array: { length: number; stride: number }[];
}

export interface Typed {
  name: string;
  /** As in "vec4" or "Light[4]". */
  type: string;
  data_type: DataType;
  array?: DataType["array"];
}

export interface Member extends Typed {
  offset: number;
  absolute_offset: number;
  size: number;
  padded_size: number;
  matrix_stride?: number;
  row_major?: boolean;
  used: boolean;
  qualifiers: string[];
  relaxed_precision: boolean;
  reference?: number;
  members?: Member[];
}

export interface Block {
  name: string;
  size: number;
  members: Member[];
}

export interface PushConstants extends Block {
  offset: number;
}

export interface Slot {
  set: number;
  binding: number;
  name: string;
  id: number;
}

export interface Descriptor extends Slot {
  /** The name of a VkDescriptorType, in lower case. */
  type: string;
  /** 0 for a runtime array. */
  count: number;
}

export interface Image {
  dim: string;
  depth: number | boolean;
  arrayed: boolean;
  multisampled: boolean;
  sampled: number;
  format: string;
  texel: string;
  texel_type: DataType;
}

export interface Binding extends Descriptor {
  non_writable: boolean;
  non_readable: boolean;
  aliased: boolean;
  qualifiers: string[];
  relaxed_precision: boolean;
  data_type: DataType;
  input_attachment_index?: number;
  user_type?: string;
  counter?: Slot;
  image?: Image;
  block?: Block;
}

export interface SpecConstant extends Typed {
  id: number;
  default: number | boolean | string;
  value: number | boolean | string;
  aliases?: SpecConstant[];
}

export interface Variable extends Typed {
  location?: number;
  component?: number;
  location_count?: number;
  index?: number;
  format: string;
  qualifiers: string[];
  relaxed_precision: boolean;
  used: boolean;
  access: string[];
  arrayed_length?: number;
  view_count?: number;
  passthrough?: boolean;
  semantic?: string;
  stream?: number;
  xfb?: { buffer: number; offset: number; stride?: number };
  members?: Variable[];
}

export interface PayloadMember extends Typed {
  members?: PayloadMember[];
}

export interface EntryPoint {
  name: string;
  stage: string;
  local_size: number[];
  local_size_spec_ids: (number | null)[];
  workgroup_memory_size: number;
  bindings: (Descriptor & { access: string[]; indices: number[]; samplers: Slot[] })[];
  push_constants: PushConstants[];
  untouched_bindings: Slot[];
  untouched_push_constants: PushConstants[];
  shader_records: { name: string; used: boolean; block: Block }[];
  payloads: (PayloadMember & {
    storage_class: string;
    location?: number;
    size: number;
    used: boolean;
  })[];
  inputs: Variable[];
  outputs: Variable[];
  built_ins: (Variable & { built_in: string; direction: string })[];
  modes: { mode: string; operands: number[] }[];
  heap_accesses: { heap: "resource" | "sampler"; type: string; index?: number }[];
}

export interface Reflection {
  file: string;
  warning?: string;
  source: { language: string; version: number; file: string };
  bindings: Binding[];
  spec_constants: SpecConstant[];
  entry_points: EntryPoint[];
  references: (Block & Typed & { id: number })[];
}

export interface Stages {
  stages: string[];
  /** A VkShaderStageFlags. */
  stage_flags: number;
}

export interface Pipeline {
  valid: boolean;
  stages: { stage: string; entry_point: string; file: string }[];
  bindings: (Omit<Descriptor, "id"> &
    Stages & {
      runtime_array: boolean;
      access: string[];
      declarations: (Binding & Stages & { file: string })[];
    })[];
  push_constants: (Stages & { offset: number; size: number })[];
  /** One for each module. */
  reports: Report[];
}
