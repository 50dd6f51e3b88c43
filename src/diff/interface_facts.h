/* What an engine must bind and feed, as lines of text that each stand alone. */
#ifndef DIFF_INTERFACE_FACTS_H
#define DIFF_INTERFACE_FACTS_H

#include "base/int_map.h"
#include "base/text.h"
#include "spvkit/reflect.h"

/* Reads "PLACE: SHAPE  ; NAME", as in "Vertex main, input 0: vec3  ; position". */
typedef struct {
  uint32_t start;                     /* in the pool */
  uint32_t place_end, shape_end, end; /* from the start */
  uint64_t name;                      /* a hash of it and of what it is a part of; 0 for no name */
} Fact;

typedef struct {
  Text pool;
  LIST(Fact) all;
} Facts;

/* `facts` starts as all zeros but its pool. False if they take over `most_bytes`. */
bool list_facts(Facts *facts, const spvk_reflection *reflection, uint64_t most_bytes);

#endif
