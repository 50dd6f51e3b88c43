/* Rules for taking composites apart and putting them together. */
#include "optimize/simplifier.h"

enum { INSERT_OBJECT, INSERT_COMPOSITE, INSERT_INDEXES, EXTRACT_INDEXES = 1 };
enum { MOST_INDEXES = 16, MOST_STEPS = 64, MOST_PARTS = 32 };

/* A part of a value. */
typedef struct {
  Node *whole;
  uint32_t indexes[MOST_INDEXES];
  uint32_t first, end;
} Path;

/* How many indexes at the start of a path are those of an insert. */
static uint32_t shared_indexes(const Path *path, const Node *insert) {
  uint32_t count = 0;
  while (path->first + count < path->end && INSERT_INDEXES + count < insert->count &&
         path->indexes[path->first + count] == insert->operands[INSERT_INDEXES + count])
    count++;
  return count;
}

static bool step_into_insert(const Simplifier *s, Path *path) {
  const Node *insert = path->whole;
  const uint32_t shared = shared_indexes(path, insert);
  const bool is_inside = INSERT_INDEXES + shared == insert->count;
  if (!is_inside && path->first + shared == path->end)
    return false; /* it changes only some of it */
  path->whole = operand(s, insert, is_inside ? INSERT_OBJECT : INSERT_COMPOSITE);
  if (is_inside) path->first += shared;
  return true;
}

static bool step_into_construct(const Simplifier *s, Path *path) {
  const Node *construct = path->whole, *type = ir_type(s->ir, construct);
  uint32_t *index = &path->indexes[path->first];
  if (type->opcode != OpTypeVector) {
    if (construct->count != ir_part_count(s->ir, type) || *index >= construct->count) return false;
    path->whole = operand(s, construct, *index);
    path->first++;
    return true;
  }
  for (uint32_t i = 0, rest = *index; i < construct->count; i++) {
    Node *part = operand(s, construct, i);
    const Node *part_type = ir_type(s->ir, part);
    if (rest < component_count(part_type)) {
      path->whole = part;
      *index = rest;
      path->first += part_type->opcode != OpTypeVector;
      return true;
    }
    rest -= component_count(part_type);
  }
  return false;
}

static bool step_into_shuffle(const Simplifier *s, Path *path) {
  uint32_t *index = &path->indexes[path->first];
  const Node *shuffle = path->whole;
  if (*index >= shuffle->count - 2u || shuffle->operands[2 + *index] == UINT32_MAX) return false;
  const uint32_t picked = shuffle->operands[2 + *index];
  const uint32_t first_count = component_count(ir_type(s->ir, operand(s, shuffle, 0)));
  if (!first_count) return false;
  path->whole = operand(s, shuffle, picked >= first_count);
  *index = picked >= first_count ? picked - first_count : picked;
  return true;
}

static bool step_out_of_extract(const Simplifier *s, Path *path) {
  const Node *extract = path->whole;
  const uint32_t count = extract->count - (uint32_t)EXTRACT_INDEXES;
  if (count > path->first) return false;
  path->first -= count;
  memcpy(path->indexes + path->first, extract->operands + EXTRACT_INDEXES,
         count * sizeof(uint32_t));
  path->whole = operand(s, extract, 0);
  return true;
}

/* Finds the same part in what the whole was made from. */
static bool step(Simplifier *s, Path *path) {
  const Node *whole = path->whole;
  if (whole->traits & (TRAIT_OTHER | TRAIT_NON_UNIFORM)) return false;
  switch (whole->opcode) {
  case OpCompositeInsert: return step_into_insert(s, path);
  case OpCompositeConstruct: return step_into_construct(s, path);
  case OpVectorShuffle: return step_into_shuffle(s, path);
  case OpCompositeExtract: return step_out_of_extract(s, path);
  case OpCopyLogical: path->whole = operand(s, whole, 0); return true;
  default: {
    Node *part =
        ir_is_global(whole) ? constant_part(s->ir, whole, path->indexes[path->first]) : NULL;
    if (part) path->whole = part, path->first++;
    return part;
  }
  }
}

static Node *type_of_part(const Simplifier *s, const Path *path) {
  Node *type = ir_type(s->ir, path->whole);
  for (uint32_t i = path->first; i < path->end; i++)
    type = ir_part_type(s->ir, type, path->indexes[i]);
  return type;
}

static Node *simplify_extract(Simplifier *s, Node *node) {
  const uint32_t count = node->count - (uint32_t)EXTRACT_INDEXES;
  if (count > MOST_INDEXES) return NULL;
  Path path;
  path.whole = operand(s, node, 0);
  path.first = MOST_INDEXES - count;
  path.end = MOST_INDEXES;
  for (uint32_t i = 0; i < count; i++)
    path.indexes[path.first + i] = node->operands[EXTRACT_INDEXES + i];
  uint32_t steps = 0;
  while (path.first < path.end && steps < MOST_STEPS && step(s, &path)) steps++;
  if (path.first == path.end) return path.whole;
  if (!steps || type_of_part(s, &path) != ir_type(s->ir, node)) return NULL;
  Operand operands[1 + MOST_INDEXES] = {as_id(path.whole)};
  for (uint32_t i = path.first; i < path.end; i++)
    operands[1 + i - path.first] = as_literal(path.indexes[i]);
  return rewritten(s, node, OpCompositeExtract, (Operands){operands, 1 + path.end - path.first});
}

/* A composite of the node's type, which is a constant if all its parts are. */
static Node *constant_of_parts(Simplifier *s, const Node *node, Operands parts) {
  const Node *type = ir_type(s->ir, node);
  if (type->facts & (FACT_HANDLE | FACT_EXOTIC) || parts.count != ir_part_count(s->ir, type))
    return NULL;
  for (uint32_t i = 0; i < parts.count; i++)
    if (!is_fixed_constant(ir_resolve(s->ir, parts.items[i].word))) return NULL;
  return ir_intern(s->ir, OpConstantComposite, type, parts);
}

static Node *fold_construct(Simplifier *s, const Node *node) {
  FOR_EACH_ID(i, node)
    if (!is_fixed_constant(operand(s, node, i))) return NULL;
  Operand *parts = ARENA_RAW(&s->o->scratch, Operand, (size_t)node->count + 1);
  if (!parts) return NULL;
  for (uint32_t i = 0; i < node->count; i++) parts[i] = ir_get(node, i);
  return constant_of_parts(s, node, (Operands){parts, node->count});
}

/* Every part of one value, in order, is that value. */
static Node *simplify_construct(Simplifier *s, Node *node) {
  const Node *first = operand(s, node, 0);
  if (first->opcode != OpCompositeExtract) return fold_construct(s, node);
  const uint32_t last = first->count - 1u;
  if (!last || last > MOST_INDEXES || node->count != ir_part_count(s->ir, ir_type(s->ir, node)))
    return NULL;
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *part = operand(s, node, i);
    if (!is_plain_op(part, OpCompositeExtract) || part->count != first->count ||
        part->operands[last] != i ||
        memcmp(part->operands, first->operands, last * sizeof(uint32_t)) != 0)
      return NULL;
  }
  Operand operands[MOST_INDEXES] = {ir_get(first, 0)};
  const Node *type = ir_type(s->ir, operand(s, first, 0));
  for (uint32_t i = EXTRACT_INDEXES; i < last; i++) {
    operands[i] = ir_get(first, i);
    type = ir_part_type(s->ir, type, first->operands[i]);
  }
  if (type != ir_type(s->ir, node)) return NULL;
  return last == EXTRACT_INDEXES
             ? operand(s, first, 0)
             : rewritten(s, node, OpCompositeExtract, (Operands){operands, last});
}

static bool puts_back_what_was_there(const Simplifier *s, const Node *insert) {
  const Node *object = operand(s, insert, INSERT_OBJECT);
  return object->opcode == OpCompositeExtract && object->count + 1 == insert->count &&
         operand(s, object, 0) == operand(s, insert, INSERT_COMPOSITE) &&
         memcmp(object->operands + EXTRACT_INDEXES, insert->operands + INSERT_INDEXES,
                (object->count - (size_t)EXTRACT_INDEXES) * sizeof(uint32_t)) == 0;
}

/* A row of inserts after which every part is known is one construct. */
static Node *simplify_insert(Simplifier *s, Node *node) {
  const uint64_t count = ir_part_count(s->ir, ir_type(s->ir, node));
  Operand parts[MOST_PARTS] = {{0}};
  if (count - 1 >= MOST_PARTS || node->count != INSERT_INDEXES + 1) return NULL;
  const Node *whole = node;
  for (uint32_t steps = 0; steps < MOST_STEPS && whole->opcode == OpCompositeInsert &&
                           whole->count == node->count && whole->operands[INSERT_INDEXES] < count;
       steps++, whole = operand(s, whole, INSERT_COMPOSITE))
    if (!parts[whole->operands[INSERT_INDEXES]].is_id)
      parts[whole->operands[INSERT_INDEXES]] = as_id(operand(s, whole, INSERT_OBJECT));
  for (uint32_t i = 0; i < count; i++) {
    if (parts[i].is_id) continue;
    const Node *part = whole->opcode == OpCompositeConstruct && whole->count == count
                           ? operand(s, whole, i)
                       : is_fixed_constant(whole) ? constant_part(s->ir, whole, i)
                                                  : NULL;
    if (!part) return NULL;
    parts[i] = as_id(part);
  }
  return rewritten(s, node, OpCompositeConstruct, (Operands){parts, (uint32_t)count});
}

static Node *simplify_dynamic(Simplifier *s, Node *node) {
  const Node *vector = operand(s, node, 0);
  uint64_t index;
  if (!ir_scalar_bits(s->ir, operand(s, node, node->count - 1u), &index) ||
      index >= component_count(ir_type(s->ir, vector)))
    return NULL;
  if (node->opcode == OpVectorExtractDynamic)
    return rewritten(s, node, OpCompositeExtract,
                     OPERANDS(as_id(vector), as_literal((uint32_t)index)));
  return rewritten(s, node, OpCompositeInsert,
                   OPERANDS(ir_get(node, 1), as_id(vector), as_literal((uint32_t)index)));
}

Node *simplify_composite(Simplifier *s, Node *node) {
  const bool makes_vector = ir_type(s->ir, node)->opcode == OpTypeVector;
  switch (node->opcode) {
  case OpCompositeExtract: return simplify_extract(s, node);
  case OpCompositeConstruct:
    return makes_vector ? simplify_vector(s, node) : simplify_construct(s, node);
  case OpVectorShuffle: return makes_vector ? simplify_vector(s, node) : NULL;
  case OpCompositeInsert:
    if (puts_back_what_was_there(s, node)) return operand(s, node, INSERT_COMPOSITE);
    return makes_vector ? simplify_vector(s, node) : simplify_insert(s, node);
  default: return simplify_dynamic(s, node);
  }
}
