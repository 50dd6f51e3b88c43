/* What each function does to resources.
 *
 * Functions are traced once each, callees first. What one does to its parameters is applied at each
 * call to the arguments there, so two callers of one function never get each other's resources. */
#ifndef REFLECT_USAGE_H
#define REFLECT_USAGE_H

#include "base/sort.h"
#include "reflect/reflector.h"

/* Beside spvk_access: a pointer or handle goes where it cannot be followed, so assume the most. */
enum { ACCESS_UNTRACED = 1 << 30 };

typedef enum { EFFECT_ACCESS, EFFECT_INDEX, EFFECT_SAMPLER, EFFECT_HEAP } EffectSort;

/* A source is 1 more than a resource's index. Past the resources, it is a parameter's number. */
typedef struct {
  uint32_t source;
  EffectSort sort;
  uint32_t value;  /* a set of accesses, an index, or a sampler's source */
  uint32_t detail; /* for a heap: the spvk_descriptor_type */
} Effect;

typedef LIST(Effect) EffectList;

typedef struct {
  uint32_t first, count;           /* in Usage.settled */
  uint32_t first_open, open_count; /* in Usage.open */
  bool matters;                    /* it, or a function that it reaches, has settled effects */
  uint32_t same_as;                /* itself, or the one callee that it only passes through to */
  uint32_t visit;                  /* the last walk from an entry point that came here */
} FunctionUsage;

typedef struct Usage {
  EffectList settled; /* on resources alone */
  EffectList open;    /* those that involve a parameter */
  FunctionUsage *functions;
  const uint32_t *origin_of; /* as in the Tracer */
  uint32_t visit, steps;
  WordList pending;
  LIST(SortEntry) gathered;
} Usage;

/* What an instruction that passes nothing on does to the operand at `word`. */
uint32_t access_by(const Types *types, Inst inst, uint32_t word);

#endif
