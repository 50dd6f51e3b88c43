/* Validates a binary module, and then walks it: its global variables with their decorations, and
 * its functions with their sizes and callees.
 *
 *   cc -Iinclude examples/walk.c build/libspvkit.a -o walk && ./walk shader.spv
 */
#include <stdio.h>

#include <spvkit/spvkit.h>

static const char *name_of(const spvk_module *module, uint32_t id) {
  const char *name = spvk_module_name(module, id);
  return name ? name : "(unnamed)";
}

static const char *enumerant(spvk_operand_kind kind, uint32_t value) {
  return spvk_symbol_name(spvk_enumerant_by_value(kind, value));
}

static void print_variables(const spvk_module *module) {
  spvk_range globals = spvk_module_section(module, SPVK_SECTION_GLOBALS);
  for (spvk_instruction instruction; spvk_module_next(module, &globals, &instruction);) {
    if (instruction.opcode != SPVK_OpVariable) continue;
    const uint32_t id = spvk_instruction_result_id(instruction);
    printf("%s variable %s", enumerant(SPVK_KIND_StorageClass, instruction.words[3]),
           name_of(module, id));
    spvk_decoration decoration;
    for (size_t i = 0; spvk_module_decoration(module, id, i, &decoration); i++)
      printf(", %s", enumerant(SPVK_KIND_Decoration, decoration.kind));
    putchar('\n');
  }
}

static void print_functions(const spvk_module *module) {
  uint32_t id, callee;
  for (size_t i = 0; (id = spvk_module_function(module, i)); i++) {
    const spvk_range body = spvk_module_function_range(module, id);
    printf("function %s, %u words\n", name_of(module, id), (unsigned)(body.end - body.begin));
    for (size_t n = 0; (callee = spvk_module_function_callee(module, id, n)); n++)
      printf("  calls %s\n", name_of(module, callee));
  }
}

static bool is_valid(const spvk_module *module) {
  spvk_report *report;
  const spvk_status status = spvk_validate_module(module, NULL, &report);
  for (size_t i = 0; i < spvk_report_count(report); i++)
    fprintf(stderr, "error: %s\n", spvk_report_finding(report, i)->message);
  spvk_report_destroy(report);
  return status == SPVK_OK;
}

int main(int argc, char **argv) {
  static char bytes[16 << 20];
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fputs("usage: walk FILE.spv\n", stderr);
    return 2;
  }
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  spvk_module *module;
  spvk_error error;
  const spvk_status status = spvk_module_create(bytes, size, NULL, &module, &error);
  if (status != SPVK_OK) {
    fprintf(stderr, "error: %s\n",
            status == SPVK_INVALID ? error.message : spvk_status_text(status));
    return 1;
  }
  const bool valid = is_valid(module);
  print_variables(module);
  print_functions(module);
  spvk_module_destroy(module);
  return !valid;
}
