/* The lines of the source text that debug information carries, and positions in them. */
#ifndef VALIDATE_EXTINST_SOURCE_POSITIONS_H
#define VALIDATE_EXTINST_SOURCE_POSITIONS_H

#include "validate/checker.h"
#include "validate/extinst/source_positions.def"

/* Takes in a DebugSource, with the DebugSourceContinued instructions that follow it. */
void index_source(Checker *c, Inst source);

/* Requires that a position is inside a DebugSource's text, if it has any. Line 0 means none. */
void check_source_position(Checker *c, Inst inst, uint32_t source_id, uint32_t line,
                           uint32_t column);

#endif
