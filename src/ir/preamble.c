#include "ir/preamble.h"

#include "ir/intern.h"

static Node *add_named(Ir *ir, uint32_t opcode, const char *name) {
  Node *node = ir_make(ir, opcode, NULL, NO_OPERANDS);
  ir_add_string(ir, node, name);
  return ir_append(ir, ir_section(ir, shape_of(opcode)->section), node);
}

void ir_declare_capability(Ir *ir, uint32_t capability) {
  FOR_EACH_IN_SECTION(node, ir, SECTION_CAPABILITIES)
    if (node->opcode == OpCapability && ir_literal(node, 0) == capability) return;
  ir_append(ir, ir_section(ir, SECTION_CAPABILITIES),
            ir_make(ir, OpCapability, NULL, OPERANDS(as_literal(capability))));
}

void ir_declare_extension(Ir *ir, uint32_t extension) {
  FOR_EACH_IN_SECTION(node, ir, SECTION_EXTENSIONS)
    if (strcmp(ir_string(ir, node, 0), extension_name(extension)) == 0) return;
  add_named(ir, OpExtension, extension_name(extension));
}

bool ir_drop_extension(Ir *ir, uint32_t extension) {
  bool was_there = false;
  FOR_EACH_IN_SECTION(node, ir, SECTION_EXTENSIONS) {
    if (strcmp(ir_string(ir, node, 0), extension_name(extension)) != 0) continue;
    ir_remove(ir, node);
    was_there = true;
  }
  return was_there;
}

Node *ir_glsl_import(Ir *ir) {
  FOR_EACH_IN_SECTION(node, ir, SECTION_IMPORTS)
    if (node->set == SPVK_SET_Glsl) return node;
  Node *import = add_named(ir, OpExtInstImport, "GLSL.std.450");
  if (ir_exists(import)) import->set = SPVK_SET_Glsl;
  return import;
}

Node *ir_debug_none(Ir *ir, const Node *description) {
  return ir_intern(
      ir, OpExtInst, ir_type(ir, description),
      OPERANDS(ir_get(description, EXT_IMPORT), as_literal(ShaderDebugInfo_DebugInfoNone)));
}
