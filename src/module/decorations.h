/* The decorations of ids and of struct members, those that come through groups included.
 *
 * Decorations of an undefined id, or of a member that does not exist, are left out. */
#ifndef MODULE_DECORATIONS_H
#define MODULE_DECORATIONS_H

#include "module/module.h"

/* Each core decoration has a bit of Holder.kinds to itself; all the others share the last. */
static inline uint64_t decoration_bit(uint32_t kind) {
  return (uint64_t)1 << (kind < 63 ? kind : 63);
}

static inline const Holder *holder_of(const Module *module, uint32_t id) {
  return &module->holders.items[def_of(module, id)->holder];
}

static inline const Holder *member_holder(const Module *module, uint32_t id, uint32_t member) {
  const Def *def = def_of(module, id);
  const bool exists = def->holder && member < struct_member_count(module, def);
  return &module->holders.items[exists ? def->holder + 1 + member : 0];
}

/* Visits them in the order in which the module applies them. */
#define FOR_EACH_DECORATION(decoration, module, holder)                                            \
  for (const Decoration *decoration = (module)->decorations + (holder)->first,                     \
                        *decoration##_end = (decoration) + (holder)->count;                        \
       (decoration) < decoration##_end; (decoration)++)

COLD PURE const Decoration *find_in_crowd(const Module *module, const Holder *holder,
                                          uint32_t kind);

/* The first decoration of a kind, or NULL. */
static inline const Decoration *find_held(const Module *module, const Holder *holder,
                                          uint32_t kind) {
  if (!(holder->kinds & decoration_bit(kind))) return NULL;
  if (UNLIKELY(holder->count >= CROWD)) return find_in_crowd(module, holder, kind);
  FOR_EACH_DECORATION(decoration, module, holder)
    if (decoration->kind == kind) return decoration;
  return NULL;
}

static inline bool holds(const Module *module, const Holder *holder, uint32_t kind) {
  return kind < 63 ? holder->kinds >> kind & 1 : find_held(module, holder, kind) != NULL;
}

static inline const Decoration *find_decoration(const Module *module, uint32_t id, uint32_t kind) {
  return find_held(module, holder_of(module, id), kind);
}

static inline bool has_decoration(const Module *module, uint32_t id, uint32_t kind) {
  return holds(module, holder_of(module, id), kind);
}

static inline const Decoration *find_member_decoration(const Module *module, uint32_t id,
                                                       uint32_t member, uint32_t kind) {
  return find_held(module, member_holder(module, id, member), kind);
}

static inline bool decorates_member(uint32_t opcode) {
  return opcode == OpMemberDecorate || opcode == OpMemberDecorateString ||
         opcode == OpMemberDecorateIdEXT;
}

/* The word at which a decorating instruction's parameters start. The kind is just before it. */
static inline uint32_t first_parameter_word(Inst inst) {
  return decorates_member(inst.opcode) ? 4 : 3;
}

#endif
