/* Compares the layout analysis with a naive one that visits every element of random types. */
#include "analysis/layout.h"

#include <stdarg.h>

#include "check.h"
#include "spvkit/assemble.h"

enum { MOST_NODES = 14, MOST_MEMBERS = 4, ROUNDS = 400, FIRST_ID = 100 };

typedef struct {
  int node;
  uint32_t offset, matrix_stride;
  bool row_major;
} Field;

/* A type. Scalars, vectors and matrices use `bytes`, `rows` and `columns`. */
typedef struct {
  Kinds kind;
  uint32_t bytes, rows, columns;
  uint32_t length, stride; /* of an array; a length of 0 is a runtime array's */
  uint32_t field_count;    /* an array's element is its field 0 */
  Field fields[MOST_MEMBERS];
  uint32_t leaves; /* how many scalars, vectors and matrices a full walk meets */
} Node;

typedef struct {
  char text[8192];
  size_t length;
} Source;

static void add(Source *source, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  source->length += (size_t)vsnprintf(source->text + source->length,
                                      sizeof source->text - source->length, format, arguments);
  va_end(arguments);
}

static uint64_t most(uint64_t a, uint64_t b) { return a > b ? a : b; }

static Field random_field(uint64_t *seed, const Node *nodes, int count) {
  int node = (int)random_below(seed, (uint32_t)count);
  if (nodes[node].leaves > 200) node = 0;
  return (Field){node, 2 * random_below(seed, 40), 4 * (1 + random_below(seed, 12)),
                 random_below(seed, 2)};
}

static Node random_node(uint64_t *seed, const Node *nodes, int count) {
  static const Kinds kinds[] = {FLOAT_SCALAR, FLOAT_VECTOR, MATRIX, ARRAY, ARRAY, STRUCT, STRUCT};
  Node node = {.kind = kinds[random_below(seed, count < 3 ? 3 : 7)], .leaves = 1};
  node.bytes = 2u << random_below(seed, 3);
  node.rows = 2 + random_below(seed, 3);
  node.columns = 2 + random_below(seed, 3);
  node.length = random_below(seed, 20);
  node.stride = 2 * (1 + random_below(seed, 60));
  node.field_count = node.kind == ARRAY    ? 1
                     : node.kind == STRUCT ? random_below(seed, MOST_MEMBERS + 1)
                                           : 0;
  for (uint32_t i = 0; i < node.field_count; i++) {
    node.fields[i] = random_field(seed, nodes, count);
    node.leaves += nodes[node.fields[i].node].leaves * (node.kind == ARRAY ? node.length + 1 : 1);
  }
  return node;
}

static void write_node(Source *notes, Source *types, const Node *node, int id) {
  if (node->kind == FLOAT_SCALAR) add(types, "%%%d = OpTypeFloat %u\n", id, 8 * node->bytes);
  if (node->kind == FLOAT_VECTOR)
    add(types, "%%%d = OpTypeVector %%f%u %u\n", id, node->bytes, node->rows);
  if (node->kind == MATRIX)
    add(types, "%%c%d = OpTypeVector %%f%u %u\n%%%d = OpTypeMatrix %%c%d %u\n", id, node->bytes,
        node->rows, id, id, node->columns);
  if (node->kind == ARRAY) {
    const int element = FIRST_ID + node->fields[0].node;
    add(notes, "OpDecorate %%%d ArrayStride %u\n", id, node->stride);
    if (node->length)
      add(types, "%%n%d = OpConstant %%uint %u\n%%%d = OpTypeArray %%%d %%n%d\n", id, node->length,
          id, element, id);
    else
      add(types, "%%%d = OpTypeRuntimeArray %%%d\n", id, element);
  }
  if (node->kind != STRUCT) return;
  add(types, "%%%d = OpTypeStruct", id);
  for (uint32_t i = 0; i < node->field_count; i++) {
    const Field *field = &node->fields[i];
    add(types, " %%%d", FIRST_ID + field->node);
    add(notes, "OpMemberDecorate %%%d %u Offset %u\n", id, i, field->offset);
    add(notes, "OpMemberDecorate %%%d %u MatrixStride %u\n", id, i, field->matrix_stride);
    add(notes, "OpMemberDecorate %%%d %u %s\n", id, i, field->row_major ? "RowMajor" : "ColMajor");
  }
  add(types, "\n");
}

/* `field` is the nearest member that holds the node. */
static uint64_t naive_end(const Node *nodes, const Node *node, const Field *field, uint64_t start) {
  uint64_t end = start;
  if (node->kind == FLOAT_SCALAR) return start + node->bytes;
  if (node->kind == FLOAT_VECTOR) return start + node->bytes * node->rows;
  if (node->kind == MATRIX && !field->row_major)
    return start + node->columns * field->matrix_stride;
  for (uint32_t row = 0; node->kind == MATRIX && row < node->rows; row++)
    end = start + row * field->matrix_stride + node->columns * node->bytes;
  for (uint32_t i = 0; node->kind == ARRAY && i < node->length; i++)
    end =
        most(end, naive_end(nodes, &nodes[node->fields[0].node], field, start + i * node->stride));
  for (uint32_t i = 0; node->kind == STRUCT && i < node->field_count; i++) {
    const Field *inner = &node->fields[i];
    end = most(end, naive_end(nodes, &nodes[inner->node], inner, start + inner->offset));
  }
  return end;
}

static uint64_t naive_alignment(const Node *nodes, const Node *node, const Field *field,
                                LayoutRules rules, bool is_member) {
  const uint64_t least = is_extended(rules) ? 16 : 1;
  const uint32_t components = node->kind == MATRIX && field->row_major ? node->columns : node->rows;
  const uint32_t vector = node->bytes * (rules == LAYOUT_SCALAR ? 1 : components == 2 ? 2 : 4);
  if (node->kind == FLOAT_SCALAR) return node->bytes;
  if (node->kind == FLOAT_VECTOR) return is_member && is_relaxed(rules) ? node->bytes : vector;
  if (node->kind == MATRIX) return most(vector, least);
  uint64_t alignment = node->field_count ? least : 1;
  for (uint32_t i = 0; i < node->field_count; i++) {
    const bool in_struct = node->kind == STRUCT;
    alignment =
        most(alignment, naive_alignment(nodes, &nodes[node->fields[i].node],
                                        in_struct ? &node->fields[i] : field, rules, in_struct));
  }
  return alignment;
}

static bool naive_straddles(const Node *nodes, const Node *node, uint64_t start) {
  if (node->kind == FLOAT_VECTOR) {
    const uint64_t size = node->bytes * node->rows;
    return size > 16 ? start % 16 != 0 : start / 16 != (start + size - 1) / 16;
  }
  const Node *element = &nodes[node->fields[0].node];
  if (node->kind == ARRAY && element->kind != FLOAT_VECTOR)
    for (uint64_t i = 0; i < most(node->length, 1); i++)
      if (naive_straddles(nodes, element, start + i * node->stride)) return true;
  for (uint32_t i = 0; node->kind == STRUCT && i < node->field_count; i++)
    if (naive_straddles(nodes, &nodes[node->fields[i].node], start + node->fields[i].offset))
      return true;
  return false;
}

static void compare_struct(const Layouts *layouts, const Node *nodes, const Node *node,
                           const Type *type) {
  const TypeLayout *layout = layout_of(layouts, type);
  ASSERT(layout->size == naive_end(nodes, node, node->fields, 0));
  for (uint32_t start = 0; start < 16; start++)
    ASSERT((layout->straddles >> start & 1) == naive_straddles(nodes, node, start));
  for (uint32_t i = 0; i < node->field_count; i++) {
    const Field *field = &node->fields[i];
    const Member member = member_at(layouts, type, i);
    ASSERT(member.offset == field->offset && member.matrix_stride == field->matrix_stride);
    ASSERT(member.row_major == field->row_major && member.column_major != field->row_major);
    ASSERT(member_size(layouts, &member) == naive_end(nodes, &nodes[field->node], field, 0));
    for (int rules = LAYOUT_BASE; rules <= LAYOUT_SCALAR; rules++)
      ASSERT(member_alignment(layouts, &member, (LayoutRules)rules) ==
             naive_alignment(nodes, &nodes[field->node], field, (LayoutRules)rules, true));
  }
}

typedef struct {
  spvk_assembly *assembly;
  Arena arena;
  Module module;
  Types types;
  Layouts layouts;
} Built;

static bool build(Built *built, const char *text) {
  size_t count = 0;
  arena_init(&built->arena, NULL, NULL);
  if (!ASSERT(spvk_assemble(text, strlen(text), SPVK_ENV_SPV_1_6, SPVK_AS_PRESERVE_NUMERIC_IDS,
                            NULL, &built->assembly) == SPVK_OK))
    return false;
  const uint32_t *words = spvk_assembly_words(built->assembly, &count);
  built->module = (Module){0};
  return ASSERT(module_build(&built->module, &built->arena, words, 4 * count,
                             first_error_into(NULL)) == SPVK_OK &&
                types_build(&built->types, &built->arena, &built->module) &&
                layouts_build(&built->layouts, &built->arena, &built->types, NULL));
}

static void release(Built *built) {
  spvk_assembly_destroy(built->assembly);
  arena_release(&built->arena);
}

static void test_random_types(uint64_t *seed) {
  Node nodes[MOST_NODES];
  Source notes = {.length = 0}, types = {.length = 0};
  add(&types, "%%uint = OpTypeInt 32 0\n%%f2 = OpTypeFloat 16\n");
  add(&types, "%%f4 = OpTypeFloat 32\n%%f8 = OpTypeFloat 64\n");
  for (int i = 0; i < MOST_NODES; i++) {
    nodes[i] = random_node(seed, nodes, i);
    write_node(&notes, &types, &nodes[i], FIRST_ID + i);
  }
  add(&notes, "%s", types.text);
  Built built;
  if (build(&built, notes.text))
    for (uint32_t i = 0; i < MOST_NODES; i++)
      if (nodes[i].kind == STRUCT)
        compare_struct(&built.layouts, nodes, &nodes[i], type_named(&built.types, FIRST_ID + i));
  release(&built);
}

static void test_huge_sizes_do_not_wrap(void) {
  Built built;
  if (build(&built, "OpDecorate %3 ArrayStride 4\n"
                    "OpDecorate %5 ArrayStride 4294967280\n"
                    "OpDecorate %6 ArrayStride 4294967280\n"
                    "%uint = OpTypeInt 32 0\n"
                    "%2 = OpConstant %uint 1073741824\n"
                    "%3 = OpTypeArray %uint %2\n"
                    "%4 = OpConstant %uint 4294967295\n"
                    "%5 = OpTypeArray %3 %4\n"
                    "%6 = OpTypeArray %5 %4\n")) {
    ASSERT(layout_of(&built.layouts, type_named(&built.types, 3))->size == (uint64_t)1 << 32);
    ASSERT(layout_of(&built.layouts, type_named(&built.types, 6))->size == MOST_BYTES);
  }
  release(&built);
}

static void test_types_named_ahead(void) {
  Built built;
  if (build(&built, "%1 = OpTypeFloat 32\n%2 = OpTypeArray %1 %7\n%3 = OpTypeStruct %5\n"
                    "%4 = OpTypeStruct %6\n%5 = OpTypePointer Private %3\n"
                    "%6 = OpTypeInt 32 1\n%7 = OpConstant %6 9\n")) {
    const Type *with_pointer = type_named(&built.types, 3), *pointer = type_named(&built.types, 5);
    ASSERT(type_named(&built.types, 2)->count == 9);
    ASSERT(with_pointer->traits == HAS_LOGICAL_POINTER && with_pointer->contains & TYPED_POINTER);
    ASSERT(member_type(&built.types, with_pointer, 0) == pointer);
    ASSERT(pointer->element == with_pointer);
    ASSERT(type_named(&built.types, 4)->traits == HAS_BROKEN_PART);
  }
  release(&built);
}

int main(void) {
  uint64_t seed = 1;
  for (int round = 0; round < ROUNDS; round++) test_random_types(&seed);
  test_huge_sizes_do_not_wrap();
  test_types_named_ahead();
  return test_result();
}
