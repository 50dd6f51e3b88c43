/* The graphs of SPV_ARM_graph. */
#ifndef VALIDATE_EXTENSIONS_GRAPHS_H
#define VALIDATE_EXTENSIONS_GRAPHS_H

#include "validate/checker.h"

/* Whether an id is defined from a graph's OpGraphARM up to its end. */
bool graph_defines(Checker *c, uint32_t graph_id, uint32_t id);

#endif
