/* Ray tracing, ray queries and hit objects: a table of signatures, and what their operands mean. */
#include "validate/fixed_types.h"
#include "validate/stage_limits.h"

#include "validate/extensions/rays.def"

enum { TRACING = STAGE_RAY_GENERATION | STAGE_CLOSEST_HIT | STAGE_MISS };

/* What an operand must be: a FixedType, or one of the sorts after those. */
enum {
  UNCHECKED = FIXED_ANY,
  INT = FIXED_INT,
  UINT = FIXED_UINT,
  FLOAT = FIXED_FLOAT,
  SCENE = FIXED_ACCELERATION_STRUCTURE,
  RAY_FLAGS = FIXED_TYPE_COUNT,
  HINT,          /* an integer that needs the next operand, its number of bits */
  OBJECT,        /* a pointer to a hit object of the instruction's own extension */
  QUERY_POINTER, /* a pointer to a ray query */
  QUERY,         /* the same, and it is a variable or parameter, or indexes one */
  PAYLOAD,       /* this and the rest: a variable of some storage classes */
  OUTGOING_PAYLOAD,
  CALLABLE_DATA,
  ATTRIBUTES_NV,
  ATTRIBUTES_EXT,
  ANY_ATTRIBUTES
};

/* Origin, least distance, direction and greatest distance. */
#define RAY FIXED_VEC3, FLOAT, FIXED_VEC3, FLOAT

/* For each sort from PAYLOAD on. */
static const uint16_t variable_classes[][2] = {
    {StorageClass_RayPayloadKHR, StorageClass_IncomingRayPayloadKHR},
    {StorageClass_RayPayloadKHR, StorageClass_RayPayloadKHR},
    {StorageClass_CallableDataKHR, StorageClass_IncomingCallableDataKHR},
    {StorageClass_HitObjectAttributeNV, StorageClass_HitObjectAttributeNV},
    {StorageClass_HitObjectAttributeEXT, StorageClass_HitObjectAttributeEXT},
    {StorageClass_HitObjectAttributeNV, StorageClass_HitObjectAttributeEXT},
};

/* An instruction without a result. A row serves one opcode or two. */
typedef struct {
  uint16_t opcodes[2];
  Stages stages;
  uint8_t operands[16];
} Command;

static const Command commands[] = {
    {{OpTraceRayKHR}, TRACING, {SCENE, RAY_FLAGS, INT, INT, INT, INT, RAY, PAYLOAD}},
    {{OpTraceRayMotionNV}, TRACING, {UNCHECKED}},
    {{OpExecuteCallableKHR}, TRACING | STAGE_CALLABLE, {UINT, CALLABLE_DATA}},
    {{OpIgnoreIntersectionKHR, OpTerminateRayKHR}, STAGE_ANY_HIT, {UNCHECKED}},
    {{OpRayQueryInitializeKHR}, STAGES_ALL, {QUERY, SCENE, RAY_FLAGS, INT, RAY}},
    {{OpRayQueryTerminateKHR, OpRayQueryConfirmIntersectionKHR}, STAGES_ALL, {QUERY}},
    {{OpRayQueryGenerateIntersectionKHR}, STAGES_ALL, {QUERY, FLOAT}},
    {{OpHitObjectTraceRayNV}, TRACING, {OBJECT, SCENE, INT, UINT, UINT, UINT, UINT, RAY, PAYLOAD}},
    {{OpHitObjectTraceRayMotionNV},
     TRACING,
     {OBJECT, SCENE, INT, UINT, UINT, UINT, UINT, RAY, FLOAT, PAYLOAD}},
    {{OpHitObjectRecordHitNV},
     TRACING,
     {OBJECT, SCENE, INT, INT, INT, UINT, UINT, UINT, RAY, ANY_ATTRIBUTES}},
    {{OpHitObjectRecordHitWithIndexNV},
     TRACING,
     {OBJECT, SCENE, INT, INT, INT, UINT, UINT, RAY, ANY_ATTRIBUTES}},
    {{OpHitObjectRecordHitMotionNV, OpHitObjectRecordHitWithIndexMotionNV}, TRACING, {UNCHECKED}},
    {{OpHitObjectRecordMissNV}, TRACING, {OBJECT, UINT, RAY}},
    {{OpHitObjectRecordEmptyNV, OpHitObjectRecordEmptyEXT}, TRACING, {OBJECT}},
    {{OpHitObjectExecuteShaderNV}, TRACING, {OBJECT, OUTGOING_PAYLOAD}},
    {{OpHitObjectGetAttributesNV}, TRACING, {OBJECT, ATTRIBUTES_NV}},
    {{OpHitObjectTraceRayEXT}, TRACING, {OBJECT, SCENE, INT, UINT, UINT, UINT, UINT, RAY, PAYLOAD}},
    {{OpHitObjectTraceRayMotionEXT},
     TRACING,
     {OBJECT, SCENE, INT, UINT, UINT, UINT, UINT, RAY, FLOAT, PAYLOAD}},
    {{OpHitObjectRecordFromQueryEXT}, TRACING, {OBJECT, QUERY_POINTER, INT, ATTRIBUTES_EXT, UINT}},
    {{OpHitObjectRecordMissEXT, OpHitObjectRecordMissMotionEXT},
     TRACING,
     {OBJECT, INT, UINT, RAY, FLOAT}},
    {{OpHitObjectSetShaderBindingTableRecordIndexEXT}, TRACING, {OBJECT, INT}},
    {{OpHitObjectExecuteShaderEXT}, TRACING, {OBJECT, PAYLOAD}},
    {{OpHitObjectGetAttributesEXT}, TRACING, {OBJECT, ATTRIBUTES_EXT}},
    {{OpHitObjectReorderExecuteShaderEXT}, STAGE_RAY_GENERATION, {OBJECT, PAYLOAD, HINT, INT}},
    {{OpHitObjectTraceReorderExecuteEXT},
     STAGE_RAY_GENERATION,
     {OBJECT, SCENE, INT, UINT, UINT, UINT, UINT, RAY, PAYLOAD, HINT, INT}},
    {{OpHitObjectTraceMotionReorderExecuteEXT},
     STAGE_RAY_GENERATION,
     {OBJECT, SCENE, INT, UINT, UINT, UINT, UINT, RAY, FLOAT, PAYLOAD, HINT, INT}},
    {{OpReorderThreadWithHitObjectNV, OpReorderThreadWithHitObjectEXT},
     STAGE_RAY_GENERATION,
     {OBJECT, HINT, INT}},
    {{OpReorderThreadWithHintNV, OpReorderThreadWithHintEXT}, STAGE_RAY_GENERATION, {HINT, INT}},
};

/* An instruction that reads something from a ray query or a hit object. */
typedef struct {
  uint16_t opcodes[2];
  uint8_t result;
} Getter;

static const Getter query_getters[] = {
    {{OpRayQueryProceedKHR}, FIXED_BOOL},
    {{OpRayQueryGetIntersectionFrontFaceKHR}, FIXED_BOOL},
    {{OpRayQueryGetIntersectionCandidateAABBOpaqueKHR}, FIXED_BOOL},
    {{OpRayQueryIsSphereHitNV}, FIXED_BOOL},
    {{OpRayQueryIsLSSHitNV}, FIXED_BOOL},
    {{OpRayQueryGetRayFlagsKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionTypeKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionInstanceCustomIndexKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionInstanceIdKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionGeometryIndexKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionPrimitiveIndexKHR}, FIXED_INT},
    {{OpRayQueryGetIntersectionClusterIdNV}, FIXED_INT},
    {{OpRayQueryGetRayTMinKHR}, FIXED_FLOAT},
    {{OpRayQueryGetIntersectionTKHR}, FIXED_FLOAT},
    {{OpRayQueryGetIntersectionSphereRadiusNV}, FIXED_FLOAT},
    {{OpRayQueryGetIntersectionLSSHitValueNV}, FIXED_FLOAT},
    {{OpRayQueryGetIntersectionBarycentricsKHR}, FIXED_VEC2},
    {{OpRayQueryGetWorldRayDirectionKHR}, FIXED_VEC3},
    {{OpRayQueryGetWorldRayOriginKHR}, FIXED_VEC3},
    {{OpRayQueryGetIntersectionObjectRayDirectionKHR}, FIXED_VEC3},
    {{OpRayQueryGetIntersectionObjectRayOriginKHR}, FIXED_VEC3},
    {{OpRayQueryGetIntersectionSpherePositionNV}, FIXED_VEC3},
    {{OpRayQueryGetIntersectionObjectToWorldKHR}, FIXED_MAT4X3},
    {{OpRayQueryGetIntersectionWorldToObjectKHR}, FIXED_MAT4X3},
    {{OpRayQueryGetIntersectionTriangleVertexPositionsKHR}, FIXED_THREE_VEC3},
    {{OpRayQueryGetIntersectionLSSPositionsNV}, FIXED_TWO_VEC3_ANY_WIDTH},
    {{OpRayQueryGetIntersectionLSSRadiiNV}, FIXED_TWO_FLOATS_ANY_WIDTH},
};

static const Getter hit_object_getters[] = {
    {{OpHitObjectIsEmptyNV, OpHitObjectIsEmptyEXT}, FIXED_BOOL},
    {{OpHitObjectIsHitNV, OpHitObjectIsHitEXT}, FIXED_BOOL},
    {{OpHitObjectIsMissNV, OpHitObjectIsMissEXT}, FIXED_BOOL},
    {{OpHitObjectIsSphereHitNV}, FIXED_BOOL},
    {{OpHitObjectIsLSSHitNV}, FIXED_BOOL},
    {{OpHitObjectGetHitKindNV, OpHitObjectGetHitKindEXT}, FIXED_INT},
    {{OpHitObjectGetPrimitiveIndexNV, OpHitObjectGetPrimitiveIndexEXT}, FIXED_INT},
    {{OpHitObjectGetGeometryIndexNV, OpHitObjectGetGeometryIndexEXT}, FIXED_INT},
    {{OpHitObjectGetInstanceIdNV, OpHitObjectGetInstanceIdEXT}, FIXED_INT},
    {{OpHitObjectGetInstanceCustomIndexNV, OpHitObjectGetInstanceCustomIndexEXT}, FIXED_INT},
    {{OpHitObjectGetShaderBindingTableRecordIndexNV,
      OpHitObjectGetShaderBindingTableRecordIndexEXT},
     FIXED_INT},
    {{OpHitObjectGetClusterIdNV}, FIXED_INT},
    {{OpHitObjectGetRayFlagsEXT}, FIXED_INT},
    {{OpHitObjectGetShaderRecordBufferHandleNV, OpHitObjectGetShaderRecordBufferHandleEXT},
     FIXED_IVEC2},
    {{OpHitObjectGetRayTMinNV, OpHitObjectGetRayTMinEXT}, FIXED_FLOAT},
    {{OpHitObjectGetRayTMaxNV, OpHitObjectGetRayTMaxEXT}, FIXED_FLOAT},
    {{OpHitObjectGetCurrentTimeNV, OpHitObjectGetCurrentTimeEXT}, FIXED_FLOAT},
    {{OpHitObjectGetSphereRadiusNV}, FIXED_FLOAT},
    {{OpHitObjectGetWorldRayOriginNV, OpHitObjectGetWorldRayOriginEXT}, FIXED_VEC3},
    {{OpHitObjectGetWorldRayDirectionNV, OpHitObjectGetWorldRayDirectionEXT}, FIXED_VEC3},
    {{OpHitObjectGetObjectRayOriginNV, OpHitObjectGetObjectRayOriginEXT}, FIXED_VEC3},
    {{OpHitObjectGetObjectRayDirectionNV, OpHitObjectGetObjectRayDirectionEXT}, FIXED_VEC3},
    {{OpHitObjectGetSpherePositionNV}, FIXED_VEC3},
    {{OpHitObjectGetObjectToWorldNV, OpHitObjectGetObjectToWorldEXT}, FIXED_MAT4X3},
    {{OpHitObjectGetWorldToObjectNV, OpHitObjectGetWorldToObjectEXT}, FIXED_MAT4X3},
    {{OpHitObjectGetIntersectionTriangleVertexPositionsEXT}, FIXED_THREE_VEC3},
    {{OpHitObjectGetLSSPositionsNV}, FIXED_TWO_VEC3_ANY_WIDTH},
    {{OpHitObjectGetLSSRadiiNV}, FIXED_TWO_FLOATS_ANY_WIDTH},
};

static bool serves(const uint16_t opcodes[2], Inst inst) {
  return opcodes[0] == inst.opcode || opcodes[1] == inst.opcode;
}

static void expect_pointer_to(Checker *c, Inst inst, uint32_t word, uint32_t type_opcode) {
  const Type *pointer = operand_type(c, inst, word);
  if (pointer->kind == TYPED_POINTER && pointer->element->opcode == type_opcode) return;
  report(c, inst, RULE_OPERAND_TYPE, "%O of %N must point to an %P, but is %T", word, type_opcode,
         pointer);
  note_definition(c, inst.words[word]);
  mute(c, inst);
}

static void expect_hit_object(Checker *c, Inst inst, uint32_t word) {
  const bool is_ext = in_group(inst.opcode, GROUP_HIT_OBJECT_EXT);
  expect_pointer_to(c, inst, word, is_ext ? OpTypeHitObjectEXT : OpTypeHitObjectNV);
}

static void expect_query(Checker *c, Inst inst, uint32_t word) {
  expect_pointer_to(c, inst, word, OpTypeRayQueryKHR);
  const uint32_t source = opcode_of(c->module, inst.words[word]);
  if (source == OpVariable || source == OpFunctionParameter || source == OpAccessChain ||
      source == OpInBoundsAccessChain)
    return;
  report(c, inst, RULE_RAY_QUERY_SOURCE,
         "%O of %N must be a variable, a parameter or an access chain, but comes from %P", word,
         source);
  note_definition(c, inst.words[word]);
}

static void expect_variable_in(Checker *c, Inst inst, uint32_t word, const uint16_t classes[2]) {
  const Inst variable = inst_of(c->module, inst.words[word]);
  const bool is_typed_variable = variable.opcode == OpVariable;
  if (is_typed_variable && (variable.words[3] == classes[0] || variable.words[3] == classes[1]))
    return;
  const bool has_choice = classes[0] != classes[1];
  report(c, inst, RULE_RAY_DATA_VARIABLE, "%O of %N must be a variable in %E%s%s, but %s %s", word,
         SPVK_KIND_StorageClass, classes[0], has_choice ? " or " : "",
         has_choice ? enumerant_name(SPVK_KIND_StorageClass, classes[1]) : "",
         is_typed_variable ? "is in" : "comes from",
         is_typed_variable ? enumerant_name(SPVK_KIND_StorageClass, variable.words[3])
                           : opcode_name(variable.opcode));
  note_definition(c, inst.words[word]);
}

static void check_ray_flags(Checker *c, Inst inst, uint32_t word) {
  expect_fixed_type(c, inst, word, FIXED_INT);
  uint32_t flags;
  if (int32_constant(&c->types, inst.words[word], &flags) &&
      flags & RayFlags_ForceOpacityMicromap2StateKHR &&
      !declares(c, Capability_RayTracingOpacityMicromapKHR))
    report(c, inst, RULE_RAY_FLAG_CAPABILITY,
           "%O sets ForceOpacityMicromap2StateKHR; add OpCapability RayTracingOpacityMicromapKHR",
           word);
}

static void check_operand(Checker *c, Inst inst, uint32_t word, uint32_t sort) {
  switch (sort) {
  case UNCHECKED: break;
  case RAY_FLAGS: check_ray_flags(c, inst, word); break;
  case OBJECT: expect_hit_object(c, inst, word); break;
  case QUERY_POINTER: expect_pointer_to(c, inst, word, OpTypeRayQueryKHR); break;
  case QUERY: expect_query(c, inst, word); break;
  case HINT:
    expect_fixed_type(c, inst, word, FIXED_INT);
    if (word + 1 == inst.count)
      report(c, inst, RULE_RAY_REORDER_HINT, "%N has a hint, but not the number of its bits");
    break;
  default:
    if (sort >= PAYLOAD)
      expect_variable_in(c, inst, word, variable_classes[sort - PAYLOAD]);
    else
      expect_fixed_type(c, inst, word, (FixedType)sort);
  }
}

void check_ray_command(Checker *c, Inst inst) {
  for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
    if (!serves(command->opcodes, inst)) continue;
    for (uint32_t word = 1; word < inst.count; word++)
      check_operand(c, inst, word, command->operands[word - 1]);
    require_stages(c, inst, command->stages);
    return;
  }
}

static void expect_getter_result(Checker *c, Inst inst, const Getter *getters, size_t count) {
  size_t row = 0;
  while (row < count && !serves(getters[row].opcodes, inst)) row++;
  if (row < count) expect_fixed_type(c, inst, 1, (FixedType)getters[row].result);
}

void check_ray_query_getter(Checker *c, Inst inst) {
  expect_getter_result(c, inst, query_getters, COUNT_OF(query_getters));
  expect_query(c, inst, 3);
  if (inst.count < 5) return;
  expect_fixed_type(c, inst, 4, FIXED_INT);
  expect_constant(c, inst, 4);
}

void check_hit_object_getter(Checker *c, Inst inst) {
  expect_getter_result(c, inst, hit_object_getters, COUNT_OF(hit_object_getters));
  expect_hit_object(c, inst, 3);
  require_stages(c, inst, TRACING);
}

void check_report_intersection(Checker *c, Inst inst) {
  expect_fixed_type(c, inst, 1, FIXED_BOOL);
  expect_fixed_type(c, inst, 3, FIXED_FLOAT);
  expect_fixed_type(c, inst, 4, FIXED_UINT);
  require_stages(c, inst, STAGE_INTERSECTION);
}
