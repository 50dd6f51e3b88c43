/* Types and constants, each made once.
 *
 * Two are the same if their opcodes, types, operands and decorations are, and for structs their
 * names too. A module may be loaded with twins; the first of them is the one that is found. */
#ifndef IR_INTERN_H
#define IR_INTERN_H

#include "ir/ir.h"

/* The undecorated global with this opcode, type and operands, which is made if there is none. */
Node *ir_intern(Ir *ir, uint32_t opcode, const Node *type, Operands operands);

/* The same for a node that has been made, and given its notes. If it has a twin, that replaces it,
 * and is the answer. Otherwise it joins its section, if it is in none. Any global may be passed,
 * such as a string or an import, but only types, constants and OpUndef are known beforehand. */
Node *ir_unique(Ir *ir, Node *node);

/* Gives what ir_unique would, but replaces nothing. */
Node *ir_first_twin(Ir *ir, Node *node);

/* Whatever their order, and names aside. */
bool ir_same_decorations(const Ir *ir, const Node *a, const Node *b);

/* Replaces each constant and global OpUndef by its first twin, and each type too if asked, or if
 * it is no aggregate. */
void ir_merge_twins(Ir *ir, bool merges_types);

#endif
