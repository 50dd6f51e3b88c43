/* One instruction as assembly, for messages. */
#ifndef TEXT_INSTRUCTION_TEXT_H
#define TEXT_INSTRUCTION_TEXT_H

#include "base/text.h"
#include "module/module.h"

/* Adds an id's name, its % included. */
typedef struct {
  void (*add_name)(void *user, Text *text, uint32_t id);
  void *user;
} IdNamer;

/* With no indent or line end. Strings are as in the module, so pass the result through
 * text_add_printable before showing it. What does not decode is given as raw words. The instruction
 * must lie within the module. */
void text_add_instruction(Text *text, const Module *module, Inst inst, IdNamer namer);

#endif
