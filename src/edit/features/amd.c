/* Replaces the instructions of three AMD extensions with standard ones that give the same. */
#include "edit/features/edits.h"
#include "ir/notes.h"
#include "ir/preamble.h"
#include "ir/types.h"

typedef struct {
  Ir *ir;
  Cursor cursor;
  Node *uint, *boolean;
  Node *lane_id, *lower_lanes; /* the built-in variables, once they are needed */
  Node *glsl;
  uint32_t subgroup_needs; /* a bit for each capability, from GroupNonUniform on */
  bool reads_clock;
} Replacer;

static Node *unary(const Replacer *r, uint32_t opcode, const Node *type, const Node *a) {
  return ir_emit(r->cursor, opcode, type, OPERANDS(as_id(a)));
}

static Node *binary(const Replacer *r, uint32_t opcode, const Node *type, const Node *a,
                    const Node *b) {
  return ir_emit(r->cursor, opcode, type, OPERANDS(as_id(a), as_id(b)));
}

static Node *extract(const Replacer *r, const Node *vector, uint32_t index) {
  return ir_emit(r->cursor, OpCompositeExtract, ir_component_type(r->ir, ir_type(r->ir, vector)),
                 OPERANDS(as_id(vector), as_literal(index)));
}

/* Before SPIR-V 1.4 a choice between vectors needs a vector of conditions. */
static Node *choose(const Replacer *r, const Node *condition, const Node *yes, const Node *no) {
  enum { MOST_COMPONENTS = 16 };
  const Node *type = ir_type(r->ir, yes);
  const uint32_t count = component_count(type);
  if (count > 1 && count <= MOST_COMPONENTS) {
    Node *all = ir_emit(r->cursor, OpCompositeConstruct, ir_vector_type(r->ir, r->boolean, count),
                        NO_OPERANDS);
    for (uint32_t i = 0; i < count; i++) ir_add(r->ir, all, as_id(condition));
    condition = all;
  }
  return ir_emit(r->cursor, OpSelect, type, OPERANDS(as_id(condition), as_id(yes), as_id(no)));
}

static Node *glsl(const Replacer *r, uint32_t number, const Node *type, Operands operands) {
  Node *call = ir_emit(r->cursor, OpExtInst, type, OPERANDS(as_id(r->glsl), as_literal(number)));
  for (uint32_t i = 0; i < operands.count; i++) ir_add(r->ir, call, operands.items[i]);
  return call;
}

/* Both sets list their instructions in threes: float, unsigned, signed. */
static Node *replace_min_max(const Replacer *r, const Node *node) {
  const uint32_t number = ir_literal(node, EXT_NUMBER), sort = (number - AmdMinMax_FMin3AMD) % 3;
  const Node *type = ir_type(r->ir, node);
  const Operand x = ir_get(node, EXT_OPERANDS), y = ir_get(node, EXT_OPERANDS + 1);
  const Operand z = ir_get(node, EXT_OPERANDS + 2);
  if (number < AmdMinMax_FMid3AMD) {
    const uint32_t pairwise = (number < AmdMinMax_FMax3AMD ? Glsl_FMin : Glsl_FMax) + sort;
    return glsl(r, pairwise, type, OPERANDS(as_id(glsl(r, pairwise, type, OPERANDS(x, y))), z));
  }
  const Node *low = glsl(r, Glsl_FMin + sort, type, OPERANDS(y, z));
  const Node *high = glsl(r, Glsl_FMax + sort, type, OPERANDS(y, z));
  return glsl(r, Glsl_FClamp + sort, type, OPERANDS(x, as_id(low), as_id(high)));
}

/* Cube maps. */

enum { X, Y, Z, AXES };

typedef struct {
  Node *along[AXES], *size[AXES], *is_negative[AXES];
  Node *is_z, *is_y; /* the major axis; a tie goes to z, and then to y */
} Direction;

static Node *float_constant(const Replacer *r, float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return ir_scalar(r->ir, ir_float_type(r->ir, 32), bits);
}

static Direction direction_of(const Replacer *r, const Node *vector) {
  const Node *type = ir_float_type(r->ir, 32), *zero = float_constant(r, 0);
  Direction d;
  if (ir_exists(ir_pointee(r->ir, vector)))
    vector = unary(r, OpLoad, ir_pointee(r->ir, vector), vector);
  for (uint32_t i = 0; i < AXES; i++) {
    d.along[i] = extract(r, vector, i);
    d.size[i] = glsl(r, Glsl_FAbs, type, OPERANDS(as_id(d.along[i])));
    d.is_negative[i] = binary(r, OpFOrdLessThan, r->boolean, d.along[i], zero);
  }
  const Node *other = glsl(r, Glsl_FMax, type, OPERANDS(as_id(d.size[X]), as_id(d.size[Y])));
  d.is_z = binary(r, OpFOrdGreaterThanEqual, r->boolean, d.size[Z], other);
  d.is_y = binary(r, OpFOrdGreaterThanEqual, r->boolean, d.size[Y], d.size[X]);
  return d;
}

static Node *by_major_axis(const Replacer *r, const Direction *d, Node *const values[AXES]) {
  return choose(r, d->is_z, values[Z], choose(r, d->is_y, values[Y], values[X]));
}

static Node *face_index(const Replacer *r, const Direction *d) {
  Node *faces[AXES];
  for (uint32_t i = 0; i < AXES; i++) {
    const Node *positive = float_constant(r, (float)(2 * i));
    faces[i] = choose(r, d->is_negative[i], float_constant(r, (float)(2 * i + 1)), positive);
  }
  return by_major_axis(r, d, faces);
}

/* By the table under "Cube Map Face Selection" in the Vulkan specification. */
static Node *face_coordinates(const Replacer *r, const Direction *d, const Node *pair) {
  const Node *type = ir_float_type(r->ir, 32), *half = float_constant(r, 0.5f);
  Node *against[AXES], *s[AXES], *t[AXES];
  for (uint32_t i = 0; i < AXES; i++) against[i] = unary(r, OpFNegate, type, d->along[i]);
  s[X] = choose(r, d->is_negative[X], d->along[Z], against[Z]);
  s[Y] = d->along[X];
  s[Z] = choose(r, d->is_negative[Z], against[X], d->along[X]);
  t[X] = t[Z] = against[Y];
  t[Y] = choose(r, d->is_negative[Y], against[Z], d->along[Z]);
  const Node *major = by_major_axis(r, d, d->size), *side = binary(r, OpFAdd, type, major, major);
  const Node *u =
      binary(r, OpFAdd, type, binary(r, OpFDiv, type, by_major_axis(r, d, s), side), half);
  const Node *v =
      binary(r, OpFAdd, type, binary(r, OpFDiv, type, by_major_axis(r, d, t), side), half);
  return binary(r, OpCompositeConstruct, pair, u, v);
}

static Node *replace_gcn(Replacer *r, const Node *node) {
  if (ir_literal(node, EXT_NUMBER) == AmdGcn_TimeAMD) {
    r->reads_clock = true;
    return unary(r, OpReadClockKHR, ir_type(r->ir, node), ir_uint(r->ir, Scope_Subgroup));
  }
  const Direction direction = direction_of(r, ir_operand(r->ir, node, EXT_OPERANDS));
  return ir_literal(node, EXT_NUMBER) == AmdGcn_CubeFaceIndexAMD
             ? face_index(r, &direction)
             : face_coordinates(r, &direction, ir_type(r->ir, node));
}

/* Subgroups. */

static void use_subgroups(Replacer *r, uint32_t capability) {
  r->subgroup_needs |= 1u << (capability - Capability_GroupNonUniform);
}

static Node *built_in_variable(Ir *ir, uint32_t built_in, const Node *type) {
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable &&
        note_value(ir_find_decoration(ir, global, NO_MEMBER, Decoration_BuiltIn)) == built_in)
      return global;
  Node *variable = ir_make(ir, OpVariable, ir_pointer_type(ir, StorageClass_Input, type),
                           OPERANDS(as_literal(StorageClass_Input)));
  ir_append(ir, ir_section(ir, SECTION_GLOBALS), variable);
  ir_decorate(ir, variable, NO_MEMBER, Decoration_BuiltIn, OPERANDS(as_literal(built_in)));
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    if (ir_literal(entry_point, ENTRY_MODEL) == ExecutionModel_Fragment &&
        !ir_has_decoration(ir, variable, Decoration_Flat))
      ir_decorate(ir, variable, NO_MEMBER, Decoration_Flat, NO_OPERANDS);
  return variable;
}

static Node *load_lane_id(Replacer *r) {
  use_subgroups(r, Capability_GroupNonUniform);
  if (!r->lane_id)
    r->lane_id = built_in_variable(r->ir, BuiltIn_SubgroupLocalInvocationId, r->uint);
  return unary(r, OpLoad, ir_pointee(r->ir, r->lane_id), r->lane_id);
}

/* Gives zero where that lane is not active. */
static Node *read_lane(Replacer *r, const Node *value, const Node *lane) {
  Ir *ir = r->ir;
  const Node *scope = ir_uint(ir, Scope_Subgroup), *type = ir_type(ir, value);
  use_subgroups(r, Capability_GroupNonUniformBallot);
  use_subgroups(r, Capability_GroupNonUniformShuffle);
  const Node *yes = ir_scalar(ir, r->boolean, true);
  const Node *active =
      binary(r, OpGroupNonUniformBallot, ir_vector_type(ir, r->uint, 4), scope, yes);
  const Node *is_active = ir_emit(r->cursor, OpGroupNonUniformBallotBitExtract, r->boolean,
                                  OPERANDS(as_id(scope), as_id(active), as_id(lane)));
  const Node *read = ir_emit(r->cursor, OpGroupNonUniformShuffle, type,
                             OPERANDS(as_id(scope), as_id(value), as_id(lane)));
  return choose(r, is_active, read, ir_null(ir, type));
}

static Node *lane_in_quad(Replacer *r, const Node *offsets) {
  const Node *id = load_lane_id(r), *own = binary(r, OpBitwiseAnd, r->uint, id, ir_uint(r->ir, 3));
  const Node *first = binary(r, OpBitwiseXor, r->uint, id, own);
  const Node *type = ir_component_type(r->ir, ir_type(r->ir, offsets));
  return binary(r, OpIAdd, r->uint, first, binary(r, OpVectorExtractDynamic, type, offsets, own));
}

/* The masks choose within a run of 32 lanes, so the higher bits stay. */
static Node *lane_by_masks(Replacer *r, const Node *masks) {
  const Node *higher = ir_uint(r->ir, ~31u);
  const Node *kept = binary(r, OpBitwiseOr, r->uint, extract(r, masks, 0), higher);
  Node *lane = binary(r, OpBitwiseAnd, r->uint, load_lane_id(r), kept);
  lane = binary(r, OpBitwiseOr, r->uint, lane, extract(r, masks, 1));
  return binary(r, OpBitwiseXor, r->uint, lane, extract(r, masks, 2));
}

/* Vulkan counts bits only in words of 32. */
static Node *count_lower_lanes(Replacer *r, const Node *mask, const Node *type) {
  Ir *ir = r->ir;
  const bool is_wide = scalar_width(ir_type(ir, mask)) == 64;
  use_subgroups(r, Capability_GroupNonUniformBallot);
  if (!r->lower_lanes)
    r->lower_lanes = built_in_variable(ir, BuiltIn_SubgroupLtMask, ir_vector_type(ir, r->uint, 4));
  const Node *lower = unary(r, OpLoad, ir_pointee(ir, r->lower_lanes), r->lower_lanes);
  if (is_wide) mask = unary(r, OpBitcast, ir_vector_type(ir, r->uint, 2), mask);
  Node *sum = NULL;
  for (uint32_t i = 0; i <= is_wide; i++) {
    const Node *word = is_wide ? extract(r, mask, i) : mask;
    Node *count =
        unary(r, OpBitCount, type, binary(r, OpBitwiseAnd, r->uint, word, extract(r, lower, i)));
    sum = sum ? binary(r, OpIAdd, type, sum, count) : count;
  }
  return sum;
}

static Node *replace_ballot(Replacer *r, const Node *node) {
  const Node *first = ir_operand(r->ir, node, EXT_OPERANDS);
  const Node *second = ir_operand(r->ir, node, EXT_OPERANDS + 1);
  switch (ir_literal(node, EXT_NUMBER)) {
  case AmdBallot_SwizzleInvocationsAMD: return read_lane(r, first, lane_in_quad(r, second));
  case AmdBallot_SwizzleInvocationsMaskedAMD: return read_lane(r, first, lane_by_masks(r, second));
  case AmdBallot_MbcntAMD: return count_lower_lanes(r, first, ir_type(r->ir, node));
  default:
    return choose(
        r,
        binary(r, OpIEqual, r->boolean, load_lane_id(r), ir_operand(r->ir, node, EXT_OPERANDS + 2)),
        second, first);
  }
}

/* The ballot extension brings two families of eight, which are in the same order. Gives whether the
 * instruction still needs the Groups capability, which Vulkan has only through that extension. */
static bool replace_group_operation(Replacer *r, Node *node, bool has_ballot) {
  static const uint16_t standard[] = {
      OpGroupNonUniformIAdd, OpGroupNonUniformFAdd, OpGroupNonUniformFMin, OpGroupNonUniformUMin,
      OpGroupNonUniformSMin, OpGroupNonUniformFMax, OpGroupNonUniformUMax, OpGroupNonUniformSMax};
  const uint32_t opcode = node->opcode;
  const uint32_t index =
      opcode - (opcode >= OpGroupIAddNonUniformAMD ? OpGroupIAddNonUniformAMD : OpGroupIAdd);
  uint64_t scope;
  if (index >= COUNT_OF(standard)) return opcode >= OpGroupAll && opcode <= OpGroupBroadcast;
  if (!has_ballot || !ir_scalar_bits(r->ir, ir_operand(r->ir, node, 0), &scope) ||
      scope != Scope_Subgroup)
    return true;
  node->opcode = standard[index];
  use_subgroups(r, Capability_GroupNonUniformArithmetic);
  return false;
}

static bool is_replaced_set(uint32_t set) {
  return set == SPVK_SET_AmdMinMax || set == SPVK_SET_AmdGcn || set == SPVK_SET_AmdBallot;
}

/* The instruction keeps its id and its notes, and takes on the last step of its replacement. */
static void replace_extended(Replacer *r, Node *node) {
  Ir *ir = r->ir;
  r->cursor = cursor_before(ir, node);
  if (node->set != SPVK_SET_AmdBallot && !r->glsl) r->glsl = ir_glsl_import(ir);
  if (node->set != SPVK_SET_AmdMinMax) r->boolean = ir_bool_type(ir);
  if (node->set == SPVK_SET_AmdBallot) r->uint = ir_int_type(ir, 32, false);
  Node *last = node->set == SPVK_SET_AmdMinMax ? replace_min_max(r, node)
               : node->set == SPVK_SET_AmdGcn  ? replace_gcn(r, node)
                                               : replace_ballot(r, node);
  ir_rewrite(ir, node, last->opcode, OPERANDS(ir_get(last, 0)));
  ir_add_from(ir, node, last, 1);
  ir_remove(ir, last);
}

static void declare_needs(const Replacer *r) {
  Ir *ir = r->ir;
  for (uint32_t i = 0; r->subgroup_needs >> i; i++)
    if (r->subgroup_needs >> i & 1) ir_declare_capability(ir, Capability_GroupNonUniform + i);
  if (r->subgroup_needs) require_version_1_3(ir);
  if (!r->reads_clock) return;
  ir_declare_capability(ir, Capability_ShaderClockKHR);
  ir_declare_extension(ir, SPV_KHR_shader_clock);
}

void replace_amd_instructions(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Replacer r = {.ir = ir};
  const bool has_ballot = ir_drop_extension(ir, SPV_AMD_shader_ballot);
  bool needs_groups = false;
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) {
        if (is_ext_inst(node->opcode) && is_replaced_set(node->set))
          replace_extended(&r, node);
        else
          needs_groups |= replace_group_operation(&r, node, has_ballot);
      }
  FOR_EACH_IN_SECTION(import, ir, SECTION_IMPORTS) import->mark = false;
  FOR_EACH_NODE(node, ir)
    if (is_ext_inst(node->opcode) && ir_exists(ir_operand(ir, node, EXT_IMPORT)))
      ir_operand(ir, node, EXT_IMPORT)->mark = true;
  FOR_EACH_IN_SECTION(import, ir, SECTION_IMPORTS)
    if (is_replaced_set(import->set) && !import->mark) ir_remove(ir, import);
  ir_drop_extension(ir, SPV_AMD_gcn_shader);
  ir_drop_extension(ir, SPV_AMD_shader_trinary_minmax);
  if (has_ballot && needs_groups) ir_declare_extension(ir, SPV_AMD_shader_ballot);
  FOR_EACH_IN_SECTION(capability, ir, SECTION_CAPABILITIES)
    if (has_ballot && !needs_groups && ir_literal(capability, 0) == Capability_Groups)
      ir_remove(ir, capability);
  declare_needs(&r);
  if (r.lane_id || r.lower_lanes) update_interfaces(job, false);
}
