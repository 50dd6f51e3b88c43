/* The jobs that have no command: what a viewer needs of a module, and the library's names. */
#include "request.h"
#include "support/file_kind.h"

static bool add_source_line(void *user, uint32_t instruction, const spvk_source *source) {
  (void)user;
  host_row("source");
  host_number(instruction);
  add_string(source->file);
  host_number(source->line);
  host_number(source->column);
  add_string(source->text);
  return true;
}

/* Turns offsets into the numbers of instructions. It only moves forward. */
typedef struct {
  const spvk_module *module;
  spvk_range rest;
  uint32_t passed;
} Counter;

static uint32_t instructions_before(Counter *counter, uint32_t offset) {
  spvk_instruction instruction;
  while (counter->rest.begin < offset &&
         spvk_module_next(counter->module, &counter->rest, &instruction))
    counter->passed++;
  return counter->passed;
}

static void add_block(Counter *counter, const spvk_block *block) {
  host_row("block");
  host_number(block->label);
  host_number(instructions_before(counter, block->range.begin) + 1);
  host_number(instructions_before(counter, block->range.end));
  host_number(block->is_reachable);
  host_number(block->merge);
  host_number(block->continue_target);
  for (uint32_t i = 0; i < block->successor_count; i++) host_number(block->successors[i]);
}

static spvk_status add_function(Counter *counter, uint32_t id) {
  const spvk_module *module = counter->module;
  spvk_flow *flow;
  spvk_error error = {0};
  const spvk_status status = spvk_flow_create(module, id, &flow, &error);
  if (status == SPVK_OUT_OF_MEMORY) return status;
  host_row("function");
  host_number(id);
  add_string(spvk_module_name(module, id));
  host_number(instructions_before(counter, spvk_module_function_range(module, id).begin) + 1);
  host_number(spvk_module_function_entry_point(module, id, 0).words != NULL);
  add_string(flow ? NULL : error.message);
  const spvk_block *block;
  for (size_t i = 0; flow && (block = spvk_flow_block(flow, i)); i++) add_block(counter, block);
  spvk_flow_destroy(flow);
  return SPVK_OK;
}

spvk_status EXPORTED(job_outline)(Request *request) {
  spvk_status status = index_file(request, request->files);
  if (status != SPVK_OK) return status;
  const spvk_module *module = request->files->loaded.module;
  const spvk_assembly *assembly = request->files->loaded.input.assembly;
  host_row("lines");
  uint32_t line, id;
  for (uint32_t i = 1; assembly && spvk_assembly_line(assembly, i, &line, NULL, NULL); i++)
    host_number(line);
  status = spvk_list_source_lines(module, add_source_line, NULL);
  Counter counter = {.module = module, .rest = spvk_module_section(module, SPVK_SECTION_ALL)};
  for (size_t i = 0; status == SPVK_OK && (id = spvk_module_function(module, i)); i++)
    status = add_function(&counter, id);
  return status;
}

spvk_status EXPORTED(job_form)(const Request *request) {
  static const char *const forms[] = {[FILE_BINARY] = "binary",
                                      [FILE_HEX_TEXT] = "hex",
                                      [FILE_ASSEMBLY] = "assembly",
                                      [FILE_UNKNOWN_TEXT] = "other",
                                      [FILE_OTHER] = "other"};
  host_row(forms[file_kind(&request->files->loaded.bytes).form]);
  return SPVK_OK;
}

spvk_status EXPORTED(job_binary)(Request *request) {
  const spvk_status status = open_file(request, request->files);
  const Input *input = &request->files->loaded.input;
  if (status == SPVK_OK) host_write(CHANNEL_RESULT, input->data, input->size);
  return status;
}

spvk_status EXPORTED(job_names)(void) {
  const char *name;
  spvk_edit_kind kind;
  host_row("version");
  add_string(spvk_version());
  host_row("environments");
  for (spvk_env env = 0; (name = spvk_env_name(env)); env++) add_string(name);
  host_row("devices");
  for (size_t i = 0; (name = spvk_builtin_device_name(i)); i++) add_string(name);
  host_row("edits");
  for (size_t i = 0; spvk_edit_kind_at(i, &kind); i++) add_string(spvk_edit_kind_name(kind));
  return SPVK_OK;
}

spvk_status EXPORTED(job_explain)(const Request *request, const char *name) {
  (void)request;
  const spvk_rule *rule = spvk_rule_by_name(name);
  if (!rule) return fail(SPVK_BAD_ARGUMENT, "no rule is named '%s'", name, NULL);
  host_row("rule");
  add_string(spvk_rule_summary(rule));
  add_string(spvk_rule_reference(rule));
  return SPVK_OK;
}
