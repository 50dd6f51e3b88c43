/* Spells types, and sets of them, much as a shader's author would. */
#include "analysis/numeric_types.h"
#include "base/limits.h"
#include "report/message.h"

/* Whether a type has a short, familiar name. */
static bool is_plain_numeric(const Type *type) {
  const Type *column = type->kind == MATRIX && type->count > 1 ? type->element : type;
  const bool is_vector =
      column->opcode == OpTypeVector && column->kind != OTHER_VECTOR && column->count > 1;
  return is_vector || type->kind & SCALAR;
}

static void add_nested(Text *text, Subject *subject, const Type *type, uint32_t depth);

static void add_sequence(Text *text, Subject *subject, const Type *type, uint32_t depth) {
  text_add(text, type->kind & ARRAY ? "array<" : type->kind == MATRIX ? "matrix<" : "vector<");
  add_nested(text, subject, type->element, depth + 1);
  if (type->kind != RUNTIME_ARRAY) {
    text_add(text, ", ");
    if (type->count || type->kind == MATRIX || type->opcode == OpTypeVector)
      text_add_unsigned(text, type->count);
    else
      add_id(text, subject, type->words[3]);
  }
  text_add_char(text, '>');
}

static void add_pointer(Text *text, Subject *subject, const Type *type, uint32_t depth) {
  text_add(text, type->kind == TYPED_POINTER ? "pointer<" : "untyped pointer<");
  text_add(text, enumerant_name(SPVK_KIND_StorageClass, type->storage_class));
  if (type->kind == TYPED_POINTER) {
    text_add(text, ", ");
    add_nested(text, subject, type->element, depth + 1);
  }
  text_add_char(text, '>');
}

static void add_by_id(Text *text, Subject *subject, const Type *type) {
  text_add(text, type->kind == STRUCT ? "struct" : opcode_name(type->opcode));
  text_add_char(text, ' ');
  add_id(text, subject, type->id);
}

static void add_nested(Text *text, Subject *subject, const Type *type, uint32_t depth) {
  const bool has_room = depth < LIMIT_SHOWN_TYPE_DEPTH;
  if (!type->kind)
    text_add(text, "untyped");
  else if (type->kind == VOID_TYPE)
    text_add(text, "void");
  else if (is_plain_numeric(type))
    add_numeric_type(text, numeric_type_of(type));
  else if (has_room && type->kind & (VECTOR | MATRIX | ARRAY))
    add_sequence(text, subject, type, depth);
  else if (has_room && type->kind & POINTER)
    add_pointer(text, subject, type, depth);
  else
    add_by_id(text, subject, type);
}

void add_type_alone(Text *text, Subject *subject, const Type *type) {
  add_nested(text, subject, type, 0);
}

void add_type(Text *text, Subject *subject, const Type *type, bool with_id) {
  if (!type->kind) {
    text_add(text, "not a value");
    return;
  }
  add_nested(text, subject, type, 0);
  mention_id(subject, type->id);
  /* A module may have many arrays or pointers that are spelt alike. */
  if (!is_kind(type, ARRAY | POINTER | (with_id ? VOID_TYPE | SCALAR | VECTOR | MATRIX : 0)))
    return;
  text_add_char(text, ' ');
  add_id(text, subject, type->id);
}

bool are_spelt_alike(Subject *subject, const Type *a, const Type *b) {
  if (a == b || a->kind != b->kind) return false;
  Text *text = &subject->spellings;
  text->arena = subject->scratch;
  text->length = 0;
  add_nested(text, subject, a, 0);
  const size_t half = text->length;
  add_nested(text, subject, b, 0);
  return half && text->length == 2 * half && memcmp(text->chars, text->chars + half, half) == 0;
}

/* Wider sets come first, so that each bit is spoken of once, in the fewest words. */
static const struct {
  Kinds kinds;
  char phrase[40];
} phrases[] = {
    {ANY_TYPE, "a value"},
    {ANY_TYPE & ~VOID_TYPE, "anything but void"},
    {COMPOSITE, "a composite"},
    {SCALAR | VECTOR, "a scalar or vector"},
    {INTS | FLOATS, "a numeric scalar or vector"},
    {SCALAR, "a scalar"},
    {VECTOR, "a vector"},
    {BOOLS, "a Boolean scalar or vector"},
    {INTS, "an integer scalar or vector"},
    {UINTS, "an unsigned integer scalar or vector"},
    {FLOATS, "a float scalar or vector"},
    {NUMERIC_SCALAR, "a numeric scalar"},
    {NUMERIC_VECTOR, "a numeric vector"},
    {INT_SCALAR, "an integer scalar"},
    {INT_VECTOR, "an integer vector"},
    {ARRAY, "an array"},
    {POINTER, "a pointer"},
    {COOP_MATRIX, "a cooperative matrix"},
    {VOID_TYPE, "void"},
    {BOOL_SCALAR, "a Boolean scalar"},
    {UINT_SCALAR, "an unsigned integer scalar"},
    {SINT_SCALAR, "a signed integer scalar"},
    {FLOAT_SCALAR, "a float scalar"},
    {BOOL_VECTOR, "a Boolean vector"},
    {UINT_VECTOR, "an unsigned integer vector"},
    {SINT_VECTOR, "a signed integer vector"},
    {FLOAT_VECTOR, "a float vector"},
    {OTHER_VECTOR, "a vector of pointers"},
    {MATRIX, "a matrix"},
    {SIZED_ARRAY, "an array with a length"},
    {RUNTIME_ARRAY, "a runtime array"},
    {STRUCT, "a struct"},
    {TYPED_POINTER, "a typed pointer"},
    {UNTYPED_POINTER, "an untyped pointer"},
    {FUNCTION_TYPE, "a function type"},
    {IMAGE, "an image"},
    {SAMPLER, "a sampler"},
    {SAMPLED_IMAGE, "a sampled image"},
    {COOP_MATRIX_KHR, "a KHR cooperative matrix"},
    {COOP_MATRIX_NV, "an NV cooperative matrix"},
    {TENSOR, "a tensor"},
    {ACCELERATION_STRUCTURE, "an acceleration structure"},
    {RAY_QUERY, "a ray query"},
    {OTHER_OPAQUE, "an opaque type"},
    {OTHER_TYPE, "an extension's type"},
};

void add_kinds(Text *text, Kinds kinds) {
  const char *chosen[32];
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(phrases); i++) {
    if ((kinds & phrases[i].kinds) != phrases[i].kinds) continue;
    kinds &= ~phrases[i].kinds;
    chosen[count++] = phrases[i].phrase;
  }
  for (uint32_t i = 0; i < count; i++) {
    add_list_separator(text, i, count);
    text_add(text, chosen[i]);
  }
}
