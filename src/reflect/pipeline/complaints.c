/* Findings about a pipeline, each in the report of the module that it is about. */
#include "base/limits.h"
#include "reflect/pipeline/pipeline_checker.h"
#include "reflect/spelling.h"

bool has_room(const Shader *shader, spvk_severity severity) {
  const Findings *findings = &shader->file->findings;
  return (severity == SPVK_SEVERITY_ERROR ? findings->error_count : findings->warning_count) <
         findings->most_errors;
}

static Inst entry_point_inst(const Module *module, const spvk_stage *stage) {
  for (uint32_t i = 0; i < stage->reflection->entry_point_count; i++)
    if (stage->reflection->entry_points[i] == stage->entry_point)
      return inst_at(module, module->entry_points.items[i].at);
  return no_inst(module);
}

void complain(PipelineChecker *checker, Fault fault, const char *format, ...) {
  ShaderFile *file = fault.shader->file;
  Subject *subject = &file->findings.subject;
  if (!subject->types && !types_build(&file->types, checker->scratch, subject->module)) return;
  subject->types = &file->types;
  FindingKind kind = {.rule = fault.rule, .severity = fault.severity};
  if (!fault.outside_vuid) find_vuid(fault.rule, fault.vuid, kind.vuid);
  const Inst inst = fault.id ? inst_of(subject->module, fault.id)
                             : entry_point_inst(subject->module, fault.shader->shown);
  va_list arguments;
  va_start(arguments, format);
  findings_add(&file->findings, &kind, inst, format, arguments);
  va_end(arguments);
}

const char *describe_shader(PipelineChecker *checker, const Shader *shader) {
  Text text = text_in(checker->scratch);
  text_add(&text, "the ");
  text_add(&text, enumerant_name(SPVK_KIND_ExecutionModel, shader->entry->model));
  text_add(&text, " stage");
  if (shader->shown->file) {
    text_add(&text, " of ");
    text_add(&text, shader->shown->file);
  }
  return text_string(&text);
}

const char *describe_value(PipelineChecker *checker, const spvk_data_type *type, const char *name) {
  Text text = text_in(checker->scratch);
  add_data_type(&text, type);
  if (*name) text_add_char(&text, ' ');
  text_add_printable(&text, name, strlen(name), LIMIT_SHOWN_NAME);
  return text_string(&text);
}
