/* Turns nodes into words. */
#ifndef IR_WRITE_H
#define IR_WRITE_H

#include "ir/ir.h"

typedef enum {
  /* Nodes keep their ids, and new ones count up from the bound. If that would raise the bound past
   * what every driver takes, the ids are made compact instead. */
  KEEP_IDS,
  COMPACT_IDS /* from 1, in the order of their first mention */
} Numbering;

/* Gives the words in the Ir's arena, and changes no node. Each global is written after those that
 * it needs, and otherwise in the order of its section. False on failure: see ir_failed. */
bool ir_write(Ir *ir, Numbering numbering, WordList *words);

#endif
