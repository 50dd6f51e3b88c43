/* Findings of a link, each in the report of the input that it is about. */
#include "link/linker.h"

enum { MOST_SHOWN_PARTS = 12 };

LinkInput *input_of(const Linker *linker, const Node *node) {
  uint32_t low = 0, high = linker->count;
  while (high - low > 1) {
    const uint32_t middle = low + (high - low) / 2;
    *(linker->inputs[middle].first <= node->self ? &low : &high) = middle;
  }
  return &linker->inputs[low];
}

const char *input_name(Linker *linker, const LinkInput *input) {
  if (input->given->file) return input->given->file;
  Text name = text_in(&linker->arena);
  text_add(&name, "input ");
  text_add_unsigned(&name, (uint64_t)(input - linker->inputs) + 1);
  return text_string(&name);
}

/* NULL if memory ran out. */
static Complaints *complaints_of(Linker *linker, LinkInput *input) {
  if (input->complaints) return input->complaints;
  Complaints *made = arena_create_owner(&linker->arena.allocator, sizeof *made);
  Arena *arena = made ? &made->arena : NULL;
  if (!made ||
      module_build(&made->module, arena, input->given->data, input->given->size,
                   first_error_into(NULL)) != SPVK_OK ||
      !types_build(&made->types, arena, &made->module)) {
    if (made) arena_release(arena);
    linker->arena.failed = true;
    return NULL;
  }
  made->findings = (Findings){.subject = {.module = &made->module,
                                          .types = &made->types,
                                          .scratch = arena,
                                          .assembly = input->given->assembly,
                                          .file = input_name(linker, input)},
                              .most_errors = LIMIT_FINDINGS};
  return input->complaints = made;
}

static Inst inst_or_none(const Module *module, uint32_t at) {
  return at ? inst_at(module, at) : no_inst(module);
}

static void add_error(Linker *linker, LinkInput *input, uint32_t at, const Rule *rule,
                      const char *format, va_list arguments) {
  Complaints *complaints = complaints_of(linker, input);
  linker->error_count++;
  if (complaints)
    findings_add(&complaints->findings, &(const FindingKind){.rule = rule},
                 inst_or_none(&complaints->module, at), format, arguments);
}

void input_error(Linker *linker, LinkInput *input, uint32_t at, const Rule *rule,
                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_error(linker, input, at, rule, format, arguments);
  va_end(arguments);
}

void link_error(Linker *linker, const Node *node, const Rule *rule, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_error(linker, input_of(linker, node), node->origin, rule, format, arguments);
  va_end(arguments);
}

void link_note(Linker *linker, const Node *node, const char *format, ...) {
  Complaints *complaints = input_of(linker, node)->complaints;
  if (!complaints) return;
  va_list arguments;
  va_start(arguments, format);
  findings_note(&complaints->findings, no_inst(&complaints->module), format, arguments);
  va_end(arguments);
}

static void add_plainly(Linker *linker, Text *text, const Node *type) {
  Complaints *complaints = complaints_of(linker, input_of(linker, type));
  if (!complaints) return;
  const uint32_t id = result_id(inst_or_none(&complaints->module, type->origin));
  if (opcode_is(type->opcode, CLASS(TYPE)))
    add_type_alone(text, &complaints->findings.subject, type_named(&complaints->types, id));
  else
    add_id(text, &complaints->findings.subject, id);
}

static void add_parts(Linker *linker, Text *text, const Node *type, uint32_t first) {
  for (uint32_t i = first; i < type->count && i < first + MOST_SHOWN_PARTS; i++) {
    if (i > first) text_add(text, ", ");
    add_plainly(linker, text, ir_operand(&linker->ir, type, i));
  }
  if (type->count > first + MOST_SHOWN_PARTS) text_add(text, ", ...");
}

const char *spell_type(Linker *linker, const Node *type) {
  Text text = text_in(&linker->arena);
  const bool is_function = type->opcode == OpTypeFunction;
  add_plainly(linker, &text, is_function ? ir_operand(&linker->ir, type, 0) : type);
  if (is_function || type->opcode == OpTypeStruct) {
    text_add(&text, is_function ? "(" : " {");
    add_parts(linker, &text, type, is_function);
    text_add(&text, is_function ? ")" : "}");
  }
  return text_string(&text);
}
