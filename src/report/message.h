/* Writes messages about a module: ids by name, and types spelt out. */
#ifndef REPORT_MESSAGE_H
#define REPORT_MESSAGE_H

#include <stdarg.h>

#include "analysis/calls.h"
#include "analysis/types.h"
#include "base/text.h"
#include "module/names.h"
#include "spvkit/assemble.h"

/* What messages speak of. `types` is NULL for a module that could not be indexed. */
typedef struct {
  const Module *module;
  const Types *types;
  Arena *scratch;
  Names names;            /* built on first use */
  spvk_operand *operands; /* room to decode an instruction again */
  uint32_t operand_capacity;
  const spvk_assembly *assembly; /* the text that the module came from, or NULL */
  const char *file;              /* of that text */
  const uint32_t *origins;       /* for a rewritten module: each instruction's first number */
} Subject;

/* Adds a message about `inst`. The format takes:
 *
 *   %u  uint32_t         %U  uint64_t           %D  int64_t        %x  uint32_t in hexadecimal
 *   %s  const char *, which may come from the module
 *   %I  an id            %T  const Type *       %K  Kinds, as "a float scalar or vector"
 *   %O  a word of `inst` that holds an id, as "Vector 1 (%a)"
 *   %P  an opcode        %N  the name of `inst`, or of its extended instruction; no argument
 *   %E  two arguments: an spvk_operand_kind and one of its values
 *   %S  Stages, as "Fragment or GLCompute"
 */
void add_message(Text *text, Subject *subject, Inst inst, const char *format, va_list arguments);

/* The subject's names, or NULL if memory ran out. */
const Names *subject_names(Subject *subject);

void add_id(Text *text, Subject *subject, uint32_t id);
void add_type(Text *text, Subject *subject, const Type *type);
void add_kinds(Text *text, Kinds kinds);

/* What goes before item `index` of `count` alternatives: nothing, a comma or "or". */
void add_list_separator(Text *text, uint32_t index, uint32_t count);

#endif
