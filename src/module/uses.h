/* Where each id is used. It costs two more passes, so build it only when a rare case needs it. */
#ifndef MODULE_USES_H
#define MODULE_USES_H

#include "module/module.h"

typedef struct {
  uint32_t at;   /* the instruction */
  uint32_t word; /* in it */
} Use;

typedef struct {
  const Module *module;
  uint32_t *starts; /* by slot, and one more: runs of `all` */
  Use *all;
} Uses;

/* False if memory ran out. */
bool uses_build(Uses *uses, Arena *arena, const Module *module);

/* An id's uses, in module order. Names and decorations count. */
const Use *uses_of(const Uses *uses, uint32_t id, uint32_t *count);

#endif
