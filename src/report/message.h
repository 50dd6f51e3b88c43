/* Writes messages about a module: ids by name, and types spelt out. */
#ifndef REPORT_MESSAGE_H
#define REPORT_MESSAGE_H

#include <stdarg.h>

#include "analysis/calls.h"
#include "analysis/types.h"
#include "base/limits.h"
#include "base/text.h"
#include "module/names.h"
#include "spvkit/assemble.h"
#include "text/disassembler/friendly_names.h"

/* What messages speak of. `types` is NULL for a module that could not be indexed. */
typedef struct {
  const Module *module;
  const Types *types;
  Arena *scratch;
  Names names;                   /* built on first use */
  const FriendlyNames *id_names; /* likewise */
  WordList *mentions;            /* if not NULL, it collects the ids that are written */
  Text spellings;                /* room to compare types as text */
  spvk_operand *operands;        /* room to decode an instruction again */
  uint32_t operand_capacity;
  const spvk_assembly *assembly; /* the text that the module came from, or NULL */
  const char *file;              /* of that text */
  const uint32_t *origins;       /* for a rewritten module: each instruction's first number */
} Subject;

/* The ids along a path, such as blocks or functions. All zeros is an empty one. */
typedef struct {
  uint32_t ids[LIMIT_SHOWN_STEPS];
  uint32_t count; /* of all the steps; a long path keeps its first ones and its last */
} Steps;

static inline void add_step(Steps *steps, uint32_t id) {
  steps->ids[steps->count < LIMIT_SHOWN_STEPS ? steps->count : LIMIT_SHOWN_STEPS - 1] = id;
  steps->count++;
}

/* Adds a message about `inst`. The format takes:
 *
 *   %u  uint32_t         %U  uint64_t           %D  int64_t        %x  uint32_t in hexadecimal
 *   %s  const char *, which may come from the module
 *   %I  an id            %T  const Type *       %K  Kinds, as "a float scalar or vector"
 *   %O  a word of `inst` that holds an id, as "Vector 1 (%a)"
 *   %P  an opcode        %N  the name of `inst`, or of its extended instruction; no argument
 *   %E  two arguments: an spvk_operand_kind and one of its values
 *   %S  Stages, as "Fragment or GLCompute"
 *   %L  const Steps *, as "%a -> %b -> %c"
 *
 * Ids go by the names that a disassembly gives them, or by those of the assembly text. Two types
 * that would read alike get their ids too.
 */
void add_message(Text *text, Subject *subject, Inst inst, const char *format, va_list arguments);

/* The subject's names, or NULL if memory ran out. */
const Names *subject_names(Subject *subject);

/* Adds an id to `mentions` without writing it. */
void mention_id(Subject *subject, uint32_t id);

/* Whether two types differ, and yet would be written the same but for their ids. */
bool are_spelt_alike(Subject *subject, const Type *a, const Type *b);

void add_id(Text *text, Subject *subject, uint32_t id);
void add_type(Text *text, Subject *subject, const Type *type, bool with_id);
void add_type_alone(Text *text, Subject *subject, const Type *type); /* for another's findings */
void add_kinds(Text *text, Kinds kinds);

/* What goes before item `index` of `count` alternatives: nothing, a comma or "or". */
void add_list_separator(Text *text, uint32_t index, uint32_t count);

#endif
