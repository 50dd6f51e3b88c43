/* Keeps the lists of variables in entry points right. */
#ifndef IR_INTERFACES_H
#define IR_INTERFACES_H

#include "ir/ir.h"

/* The operand at which an entry point's list starts. */
uint32_t ir_interface_start(const Node *entry_point);

/* Takes the variables that have been removed out of every list. */
void ir_unlist_removed(Ir *ir);

/* Calls `visit` for each entry point, with the functions and globals that it uses, types and plain
 * constants aside. False if it stopped because many entry points share so much code that it would
 * take too long. Uses the marks of globals. */
typedef void EntryVisitor(void *context, Node *entry_point, const WordList *used);
bool ir_visit_entry_points(Ir *ir, EntryVisitor *visit, void *context);

/* Does as ir_unlist_removed, lists no variable twice, and adds each that an entry point uses and
 * the module's version wants listed. With `drops_unused`, the others go. False, with some lists
 * left as they were, if many entry points share so much code that it would take too long. Uses the
 * marks of globals. */
bool ir_update_interfaces(Ir *ir, bool drops_unused);

#endif
