/* Gives the members of one struct the lowest offsets that a packing rule allows. Strides and inner
 * structs stay as they are, so a member that they make larger than the rule would keeps its room.
 */
#include "analysis/layout.h"
#include "edit/resources/edits.h"

enum { REGISTER = 16, MOST_DIMENSIONS = 32 };

typedef enum { STD140, STD430, CBUFFER, TIGHT } Packing;

static const struct {
  const char *name;
  Packing packing;
} packings[] = {{"std140", STD140},       {"std140EnhancedLayout", STD140},
                {"std430", STD430},       {"std430EnhancedLayout", STD430},
                {"hlslCbuffer", CBUFFER}, {"hlslCbufferPackOffset", CBUFFER},
                {"scalar", TIGHT},        {"scalarEnhancedLayout", TIGHT}};

/* Sizes stop at TOO_LARGE, which also stands for one that is not known. */
#define TOO_LARGE ((uint64_t)UINT32_MAX + 1)

typedef struct {
  uint64_t size;     /* by the rule */
  uint64_t declared; /* by the module's strides and offsets */
  uint32_t alignment;
} Extent;

typedef struct {
  Node *offset; /* the decoration, or NULL */
  uint32_t matrix_stride;
  bool is_row_major;
} MemberNotes;

typedef struct {
  Job *job;
  Ir *ir;
  Packing packing;
  Extent *structs; /* by Ref */
} Packer;

static bool find_packing(const char *argument, Packing *packing) {
  const char *colon = strrchr(argument, ':');
  for (size_t i = 0; colon && colon != argument && i < COUNT_OF(packings); i++) {
    *packing = packings[i].packing;
    if (strcmp(colon + 1, packings[i].name) == 0) return true;
  }
  return false;
}

bool is_packing(const char *argument) {
  Packing packing;
  return find_packing(argument, &packing);
}

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static uint64_t capped(uint64_t size) { return size < TOO_LARGE ? size : TOO_LARGE; }

/* Of an array, a matrix or a struct. */
static uint32_t outer_alignment(const Packer *packer, uint32_t inner) {
  const bool has_registers = packer->packing == STD140 || packer->packing == CBUFFER;
  return has_registers && inner < REGISTER ? REGISTER : inner;
}

static Extent vector_extent(const Packer *packer, const Node *component, uint32_t count) {
  enum { POINTER_SIZE = 8, BOOL_SIZE = 4 };
  const uint32_t bits = scalar_width(component);
  const uint32_t size = is_pointer_type(component) ? POINTER_SIZE
                        : bits >= 8 && bits <= 64  ? bits / 8
                                                   : BOOL_SIZE;
  const uint32_t aligned_count = packer->packing == TIGHT || count < 2 ? 1 : count == 2 ? 2 : 4;
  const uint64_t whole = capped((uint64_t)size * count);
  return (Extent){whole, whole, size * aligned_count};
}

/* In a constant buffer, the next member may follow right after the last vector. */
static Extent row_extent(const Packer *packer, Extent item, uint64_t count, uint32_t stride,
                         bool is_of_vectors) {
  const uint32_t alignment = outer_alignment(packer, item.alignment);
  const uint64_t step = capped(round_up(item.size, alignment));
  if (!count || count > INT32_MAX) return (Extent){TOO_LARGE, TOO_LARGE, alignment};
  const uint64_t last = packer->packing == CBUFFER && is_of_vectors ? item.size : step;
  return (Extent){capped((count - 1) * step + last), capped((count - 1) * stride + item.declared),
                  alignment};
}

static Extent matrix_extent(const Packer *packer, const Node *type, const MemberNotes *notes) {
  const Node *column = ir_operand(packer->ir, type, 0);
  const uint32_t rows = component_count(column), columns = ir_literal(type, 1);
  const Extent line = vector_extent(packer, ir_operand(packer->ir, column, 0),
                                    notes->is_row_major ? columns : rows);
  const uint32_t count = notes->is_row_major ? rows : columns;
  Extent extent = row_extent(packer, line, count, notes->matrix_stride, true);
  if (packer->packing != CBUFFER) extent.declared = capped((uint64_t)count * notes->matrix_stride);
  return extent;
}

static uint64_t default_length(const Ir *ir, const Node *array) {
  const Node *length = ir_operand(ir, array, 1);
  return length->opcode == OpSpecConstant ? ir_literal(length, 0) : ir_part_count(ir, array);
}

static Extent extent_of(const Packer *packer, const Node *type, const MemberNotes *notes,
                        uint32_t depth) {
  const Ir *ir = packer->ir;
  const Node *element = ir_operand(ir, type, 0);
  if (type->opcode == OpTypeMatrix) return matrix_extent(packer, type, notes);
  if (type->opcode == OpTypeVector) return vector_extent(packer, element, component_count(type));
  if (is_scalar_type(type) || is_pointer_type(type)) return vector_extent(packer, type, 1);
  if (packer->structs[type->self].alignment) return packer->structs[type->self];
  if (!is_array_type(type) || depth == MOST_DIMENSIONS) return (Extent){TOO_LARGE, TOO_LARGE, 1};
  return row_extent(packer, extent_of(packer, element, notes, depth + 1), default_length(ir, type),
                    decoration_value(ir, type, Decoration_ArrayStride), component_count(element));
}

/* NULL if memory ran out. */
static MemberNotes *read_members(const Ir *ir, const Node *type) {
  MemberNotes *members = ARENA_NEW(ir->arena, MemberNotes, type->count + 1u);
  FOR_EACH_NOTE(note, ir, type) {
    if (!members || note_member(note) >= type->count) continue;
    MemberNotes *member = &members[note_member(note)];
    const uint32_t decoration = note_decoration(note);
    if (decoration == Decoration_Offset) member->offset = note;
    if (decoration == Decoration_MatrixStride) member->matrix_stride = note_value(note);
    member->is_row_major |= decoration == Decoration_RowMajor;
  }
  return members;
}

static void measure_struct(const Packer *packer, const Node *type) {
  const MemberNotes *members = read_members(packer->ir, type);
  Extent whole = {0, 0, outer_alignment(packer, 1)};
  for (uint32_t i = 0; members && i < type->count; i++) {
    const Extent part = extent_of(packer, ir_operand(packer->ir, type, i), &members[i], 0);
    const uint32_t offset = members[i].offset ? note_value(members[i].offset) : 0;
    whole.size = capped(round_up(whole.size, part.alignment) + part.size);
    whole.declared = larger(whole.declared, capped(offset + part.declared));
    whole.alignment = (uint32_t)larger(whole.alignment, part.alignment);
  }
  whole.size = capped(round_up(whole.size, whole.alignment));
  packer->structs[type->self] = whole;
}

static void place_members(const Packer *packer, const Node *type) {
  const MemberNotes *members = read_members(packer->ir, type);
  uint64_t end = 0;
  for (uint32_t i = 0; members && i < type->count; i++) {
    const Node *member = ir_operand(packer->ir, type, i);
    const Extent part = extent_of(packer, member, &members[i], 0);
    const uint64_t offset = round_up(end, part.alignment);
    if (offset >= TOO_LARGE) {
      job_error(
          packer->job, RULE_EDIT_UNSUITED, type,
          "member %u cannot be placed: what comes before it is too large, or has no fixed size", i);
      return;
    }
    if (members[i].offset)
      ir_set(members[i].offset, note_parameters(members[i].offset), as_literal((uint32_t)offset));
    end =
        offset + (part.declared > part.size ? round_up(part.declared, part.alignment) : part.size);
  }
}

/* Compilers give one name to a struct with a layout and to its twin without. */
static Node *find_struct(const Ir *ir, const char *name, size_t length) {
  Node *found = ir_none(ir);
  FOR_EACH_IN_SECTION(note, ir, SECTION_NAMES) {
    Node *target = ir_operand(ir, note, NOTE_TARGET);
    if (note->opcode != OpName || target->opcode != OpTypeStruct || !note_applies(ir, note))
      continue;
    const char *own = ir_string(ir, note, note_parameters(note));
    if (strncmp(own, name, length) != 0 || own[length]) continue;
    if (target->traits & TRAIT_LAID_OUT) return target;
    found = target;
  }
  return found;
}

void pack_struct(Job *job, const char *argument) {
  Ir *ir = &job->ir;
  Packer packer = {job, ir, STD140, ARENA_NEW(ir->arena, Extent, ir->node_count)};
  if (!packer.structs || !find_packing(argument, &packer.packing)) return;
  const size_t length = (size_t)(strrchr(argument, ':') - argument);
  const Node *chosen = find_struct(ir, argument, length);
  if (!ir_exists(chosen)) {
    const char *name = arena_copy_text(ir->arena, argument, length);
    if (name) job_error(job, RULE_EDIT_MISSING, NULL, "no struct is named \"%s\"", name);
    return;
  }
  FOR_EACH_IN_SECTION(type, ir, SECTION_GLOBALS) {
    if (type->opcode != OpTypeStruct) continue;
    own_decorations(job, type);
    if (job_failed(job)) return;
    measure_struct(&packer, type);
  }
  place_members(&packer, chosen);
}
