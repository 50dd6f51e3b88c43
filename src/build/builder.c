/* Makes and ends a builder, and keeps its ids. */
#include "build/builder.h"

#include "ir/intern.h"
#include "module/handle.h"

enum { LAST_PORTABLE_ID = 0x3FFFFE };

spvk_builder *spvk_builder_create(uint32_t version, const spvk_allocator *allocator) {
  spvk_builder *builder = arena_create_owner(allocator, sizeof *builder);
  if (!builder) return NULL;
  Ir *ir = &builder->ir;
  if (!ir_init(ir, &builder->arena)) {
    spvk_builder_destroy(builder);
    return NULL;
  }
  ir->version = version;
  builder->first_new_id = ir->bound;
  builder->function = builder->last_variable = ir_none(ir);
  builder->cursor = cursor_at_end(ir, ir_none(ir));
  return builder;
}

static void keep_loaded_ids(spvk_builder *builder, const Module *module, Ref *refs) {
  builder->loaded = refs;
  builder->loaded_count = module->ids.dense_count;
  builder->first_new_id = builder->ir.bound;
  for (uint32_t slot = module->ids.dense_count; slot < module->ids.slot_count; slot++) {
    const uint32_t id = ir_id(&builder->ir, ir_node(&builder->ir, refs[slot]));
    Ref *ref = int_map_at(&builder->arena, &builder->high_loaded, id);
    if (ref) *ref = refs[slot];
  }
}

static void keep_offsets(spvk_builder *builder, const Module *module) {
  builder->originals = ARENA_NEW(&builder->arena, uint32_t, module->binary.count);
  if (!builder->originals) return;
  builder->original_count = module->binary.count;
  FOR_EACH_NODE(node, &builder->ir) builder->originals[node->origin] = node->self;
  for (uint32_t i = 1; i < module->blocks.count; i++) {
    const Block *block = &module->blocks.items[i];
    builder->originals[block->merge] = builder->originals[block->label] | MERGE_HANDLE;
  }
  builder->originals[0] = 0;
}

spvk_builder *spvk_builder_from_module(const spvk_module *module) {
  static const uint8_t made_once[] = {SECTION_CAPABILITIES, SECTION_EXTENSIONS, SECTION_IMPORTS,
                                      SECTION_SOURCE};
  spvk_builder *builder = spvk_builder_create(0, &module->arena.allocator);
  if (!builder) return NULL;
  Ir *ir = &builder->ir;
  Loading loading;
  if (ir_load(ir, &module->index, &loading) == SPVK_INVALID)
    REFUSE(builder, "the module cannot be changed because of instruction %u: %s",
           binary_place(&module->index.binary, loading.refused_at).number, loading.refusal);
  if (has_failed(builder)) return builder;
  keep_loaded_ids(builder, &module->index, loading.refs);
  keep_offsets(builder, &module->index);
  for (size_t i = 0; i < COUNT_OF(made_once); i++)
    FOR_EACH_IN_SECTION(node, ir, made_once[i]) ir_first_twin(ir, node);
  return builder;
}

void spvk_builder_destroy(spvk_builder *builder) {
  if (builder) arena_release(&builder->arena);
}

void spvk_builder_set_generator(spvk_builder *builder, uint32_t generator) {
  if (builder) builder->ir.generator = generator;
}

void spvk_builder_set_validation(spvk_builder *builder, bool on, const spvk_val_options *options) {
  if (builder) builder->validation = (Validation){options, !on};
}

const char *spvk_builder_error(const spvk_builder *builder) {
  if (!builder || builder->arena.failed) return spvk_status_text(SPVK_OUT_OF_MEMORY);
  if (builder->ir.is_too_long) return "an instruction would take more than 65535 words";
  return builder->error.cause ? builder->error.message : NULL;
}

static Ref ref_of_id(const spvk_builder *builder, uint32_t id) {
  const uint32_t index = id - builder->first_new_id;
  if (id >= builder->first_new_id)
    return index < builder->new_ids.count ? builder->new_ids.items[index] : 0;
  return id < builder->loaded_count ? builder->loaded[id] : int_map_get(&builder->high_loaded, id);
}

Node *node_of_id(spvk_builder *builder, uint32_t id, const char *user) {
  Node *node = ir_node(&builder->ir, ref_of_id(builder, id));
  if (!ir_exists(node))
    REFUSE(builder, "%s is given %u, which is no id of this builder", user, id);
  else if (ir_is_removed(node))
    REFUSE(builder, "%s is given id %u, which has been removed", user, id);
  return has_failed(builder) ? ir_none(&builder->ir) : node;
}

Node *defined_as(spvk_builder *builder, uint32_t id, uint32_t opcode, const char *user) {
  Node *node = node_of_id(builder, id, user);
  if (node->opcode == opcode) return node;
  REFUSE(builder, "%s needs an %s, but id %u is %s", user, opcode_name(opcode), id,
         is_defined(node) ? opcode_name(node->opcode) : "not defined yet");
  return ir_none(&builder->ir);
}

static uint32_t give_id(spvk_builder *builder, const Node *node) {
  const uint32_t id = builder->ir.bound;
  if (id > LAST_PORTABLE_ID) REFUSE(builder, "there are no ids left below %u", id);
  if (has_failed(builder) || !LIST_ADD(&builder->arena, builder->new_ids, node->self)) return 0;
  ir_set_id(&builder->ir, node, id);
  return has_failed(builder) ? 0 : id;
}

uint32_t id_of_node(spvk_builder *builder, const Node *node) {
  if (has_failed(builder) || !shape_of(node->opcode)->result_word) return 0;
  const uint32_t id = ir_id(&builder->ir, node);
  return id ? id : give_id(builder, node);
}

uint32_t spvk_build_id(spvk_builder *builder) {
  return has_failed(builder) ? 0 : give_id(builder, ir_allocate(&builder->ir));
}
