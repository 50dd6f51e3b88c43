/* The name that each instruction suggests for an id. */
#include "grammar/float_format.h"
#include "text/disassembler/friendly_names.h"

static const struct {
  uint16_t built_in;
  char name[26];
} built_in_names[] = {
    {BuiltIn_Position, "gl_Position"},
    {BuiltIn_PointSize, "gl_PointSize"},
    {BuiltIn_ClipDistance, "gl_ClipDistance"},
    {BuiltIn_CullDistance, "gl_CullDistance"},
    {BuiltIn_VertexId, "gl_VertexID"},
    {BuiltIn_InstanceId, "gl_InstanceID"},
    {BuiltIn_PrimitiveId, "gl_PrimitiveID"},
    {BuiltIn_InvocationId, "gl_InvocationID"},
    {BuiltIn_Layer, "gl_Layer"},
    {BuiltIn_ViewportIndex, "gl_ViewportIndex"},
    {BuiltIn_TessLevelOuter, "gl_TessLevelOuter"},
    {BuiltIn_TessLevelInner, "gl_TessLevelInner"},
    {BuiltIn_TessCoord, "gl_TessCoord"},
    {BuiltIn_PatchVertices, "gl_PatchVertices"},
    {BuiltIn_FragCoord, "gl_FragCoord"},
    {BuiltIn_PointCoord, "gl_PointCoord"},
    {BuiltIn_FrontFacing, "gl_FrontFacing"},
    {BuiltIn_SampleId, "gl_SampleID"},
    {BuiltIn_SamplePosition, "gl_SamplePosition"},
    {BuiltIn_SampleMask, "gl_SampleMask"},
    {BuiltIn_FragDepth, "gl_FragDepth"},
    {BuiltIn_HelperInvocation, "gl_HelperInvocation"},
    {BuiltIn_NumWorkgroups, "gl_NumWorkGroups"},
    {BuiltIn_WorkgroupSize, "gl_WorkGroupSize"},
    {BuiltIn_WorkgroupId, "gl_WorkGroupID"},
    {BuiltIn_LocalInvocationId, "gl_LocalInvocationID"},
    {BuiltIn_GlobalInvocationId, "gl_GlobalInvocationID"},
    {BuiltIn_LocalInvocationIndex, "gl_LocalInvocationIndex"},
    {BuiltIn_VertexIndex, "gl_VertexIndex"},
    {BuiltIn_InstanceIndex, "gl_InstanceIndex"},
    {BuiltIn_BaseInstance, "gl_BaseInstance"},
    {BuiltIn_WorkDim, "WorkDim"},
    {BuiltIn_GlobalSize, "GlobalSize"},
    {BuiltIn_EnqueuedWorkgroupSize, "EnqueuedWorkgroupSize"},
    {BuiltIn_GlobalOffset, "GlobalOffset"},
    {BuiltIn_GlobalLinearId, "GlobalLinearId"},
    {BuiltIn_SubgroupSize, "SubgroupSize"},
    {BuiltIn_SubgroupMaxSize, "SubgroupMaxSize"},
    {BuiltIn_NumSubgroups, "NumSubgroups"},
    {BuiltIn_NumEnqueuedSubgroups, "NumEnqueuedSubgroups"},
    {BuiltIn_SubgroupId, "SubgroupId"},
    {BuiltIn_SubgroupLocalInvocationId, "SubgroupLocalInvocationId"},
    {BuiltIn_SubgroupEqMask, "SubgroupEqMaskKHR"},
    {BuiltIn_SubgroupGeMask, "SubgroupGeMaskKHR"},
    {BuiltIn_SubgroupGtMask, "SubgroupGtMaskKHR"},
    {BuiltIn_SubgroupLeMask, "SubgroupLeMaskKHR"},
    {BuiltIn_SubgroupLtMask, "SubgroupLtMaskKHR"},
};

/* In a pattern, a digit is a word of the instruction, and the sign before it says how to show it:
 * % as an id's name, # as a number, $ as a string, @ as a storage class, ^ as an access qualifier.
 */
static const char *pattern_of(uint32_t opcode) {
  switch (opcode) {
  case OpTypeVoid: return "void";
  case OpTypeBool: return "bool";
  case OpTypeVector: return "v#3%2";
  case OpTypeMatrix: return "mat#3%2";
  case OpTypeArray: return "_arr_%2_%3";
  case OpTypeRuntimeArray: return "_runtimearr_%2";
  case OpTypeNodePayloadArrayAMDX: return "_payloadarr_%2";
  case OpTypeStruct: return "_struct_#1";
  case OpTypeOpaque: return "Opaque_$2";
  case OpTypePointer: return "_ptr_@2_%3";
  case OpTypeUntypedPointerKHR: return "_ptr_@2";
  case OpTypeEvent: return "Event";
  case OpTypeDeviceEvent: return "DeviceEvent";
  case OpTypeReserveId: return "ReserveId";
  case OpTypeQueue: return "Queue";
  case OpTypePipe: return "Pipe^2";
  case OpTypePipeStorage: return "PipeStorage";
  case OpTypeNamedBarrier: return "NamedBarrier";
  case OpConstantTrue: return "true";
  case OpConstantFalse: return "false";
  case OpConstant: return "%1_";
  default: return NULL;
  }
}

static void add_sanitized(Text *pool, const char *chars, size_t length, char for_minus) {
  char *out = text_room(pool, length);
  if (!out) return;
  for (size_t i = 0; i < length; i++) {
    const bool fits = is_digit(chars[i]) || (unsigned)((chars[i] | 0x20) - 'a') < 26;
    out[i] = (char)(fits ? chars[i] : chars[i] == '-' ? for_minus : '_');
  }
  pool->length += (uint32_t)length;
}

static void add_string(FriendlyNames *names, Inst inst, uint32_t word) {
  const char *string = binary_string(names->binary, inst, word);
  add_sanitized(&names->pool, string, strlen(string), '_');
}

static void add_number(Text *pool, uint32_t number) {
  char *out = text_room(pool, NUMBER_ROOM);
  if (out) text_end_at(pool, write_unsigned(out, number));
}

static void add_name_of(FriendlyNames *names, uint32_t id) {
  const NameSpan name = friendly_name(names, id);
  const uint32_t length = name.length;
  char *out = text_room(&names->pool, length);
  if (!out) return;
  memcpy(out, names->pool.chars + name.start, length);
  names->pool.length += length;
  if (!length) add_number(&names->pool, id);
}

static void add_pattern(FriendlyNames *names, const char *pattern, Inst inst) {
  Text *pool = &names->pool;
  for (char *out; *pattern; pattern++) {
    if (!is_digit(pattern[1])) {
      if (!(out = text_room(pool, 1))) return;
      *out = *pattern;
      pool->length++;
      continue;
    }
    const char sign = *pattern++;
    const uint32_t word = (uint32_t)(*pattern - '0'), value = inst.words[word];
    switch (sign) {
    case '%': add_name_of(names, value); break;
    case '#': add_number(pool, value); break;
    case '$': add_string(names, inst, word); break;
    case '@': text_add(pool, enumerant_name(SPVK_KIND_StorageClass, value)); break;
    default: text_add(pool, enumerant_name(SPVK_KIND_AccessQualifier, value));
    }
  }
}

static void add_integer_type(Text *pool, uint32_t width, bool is_signed) {
  const char *name = width == 8    ? "char"
                     : width == 16 ? "short"
                     : width == 32 ? "int"
                     : width == 64 ? "long"
                                   : NULL;
  text_add(pool, !is_signed ? "u" : name ? "" : "i");
  if (name)
    text_add(pool, name);
  else
    add_number(pool, width);
}

static void add_float_type(Text *pool, Inst inst) {
  const FloatFormat *format = inst.count > 3 ? encoded_format(inst.words[3])
                                             : float_format(inst.words[2], SPVK_ENCODING_IEEE);
  text_add(pool, format ? format->name : "fp");
  if (!format) add_number(pool, inst.words[2]);
}

static void add_literal(FriendlyNames *names, Inst inst) {
  char text[NUMBER_ROOM];
  const char *end = write_constant(text, names->binary, names->ids, inst);
  add_sanitized(&names->pool, text, (size_t)(end - text), 'n');
}

/* False if the definition suggests no name. */
static bool add_derived_name(FriendlyNames *names, Inst inst) {
  const char *pattern = pattern_of(inst.opcode);
  if (pattern) add_pattern(names, pattern, inst);
  switch (inst.opcode) {
  case OpConstant: add_literal(names, inst); return true;
  case OpTypeInt: add_integer_type(&names->pool, inst.words[2], inst.words[3]); return true;
  case OpTypeFloat: add_float_type(&names->pool, inst); return true;
  default: return pattern != NULL;
  }
}

static void offer_built_in_name(FriendlyNames *names, uint32_t id, uint32_t built_in) {
  const uint32_t start = names->pool.length;
  for (size_t i = 0; i < COUNT_OF(built_in_names); i++) {
    if (built_in_names[i].built_in != built_in) continue;
    text_add(&names->pool, built_in_names[i].name);
    offer_name(names, id, start);
    return;
  }
}

void offer_names_of(FriendlyNames *names, Inst inst, const OpcodeShape *shape) {
  const bool names_built_in = inst.opcode == OpDecorate && inst.words[2] == Decoration_BuiltIn;
  if (!shape->result_word && inst.opcode != OpName && !names_built_in) return;
  const uint32_t id = inst.words[shape->result_word ? shape->result_word : 1];
  const uint32_t start = names->pool.length;
  if (friendly_name(names, id).length) return;
  if (inst.opcode == OpName) {
    add_string(names, inst, 2);
    offer_name(names, id, start);
  } else if (names_built_in) {
    offer_built_in_name(names, id, inst.words[3]);
  } else if ((shape->classes & (CLASS(TYPE) | CLASS(CONSTANT))) && add_derived_name(names, inst)) {
    offer_name(names, id, start);
  } else {
    offer_number(names, id);
  }
}

const FriendlyNames *friendly_names_of(Arena *arena, const Binary *binary, const IdTable *ids) {
  FriendlyNames *names = ARENA_RAW(arena, FriendlyNames, 1);
  if (!names || !friendly_names_init(names, arena, binary, ids)) return NULL;
  for (uint32_t at = SPVK_HEADER_WORDS; at < binary->count && !arena->failed;) {
    const Inst inst = binary_inst(binary, at);
    offer_names_of(names, inst, shape_of(inst.opcode));
    at += inst.count;
  }
  return arena->failed ? NULL : names;
}
