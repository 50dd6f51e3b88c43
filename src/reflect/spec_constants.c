/* The specialization constants, one for each SpecId and type. */
#include "reflect/reflector.h"

uint32_t spec_id_of(const Reflector *r, uint32_t id) {
  if (!opcode_is(opcode_of(r->module, id), CLASS(SCALAR_SPEC_CONSTANT))) return SPVK_NONE;
  return int_map_get(&r->spec_ids, id) - 1;
}

static spvk_spec_constant reflect_constant(Reflector *r, Inst inst) {
  const uint32_t id = inst.words[2];
  const uint32_t spec_id = held_value(r, holder_of(r->module, id), Decoration_SpecId, SPVK_NONE);
  uint32_t *known = int_map_at(r->scratch, &r->spec_ids, id);
  if (known) *known = spec_id + 1;
  return (spvk_spec_constant){.name = shown_name(r, id),
                              .id = id,
                              .spec_id = spec_id,
                              .type = data_type_of(r, type_of(&r->types, id)),
                              .default_bits = spelt_scalar(&r->types, inst).bits,
                              .bits = value_of(&r->folder, id).bits};
}

/* The first that has a name stands for them all. */
static void chain(spvk_spec_constant **first, spvk_spec_constant *another) {
  if (*another->name && !*(*first)->name) {
    another->next_alias = *first;
    *first = another;
  } else {
    another->next_alias = (*first)->next_alias;
    (*first)->next_alias = another;
  }
}

void reflect_spec_constants(Reflector *r) {
  const uint32_t most = r->folder.constants.count;
  spvk_spec_constant *constants = ARENA_RAW(r->arena, spvk_spec_constant, most);
  spvk_spec_constant **list = ARENA_RAW(r->arena, spvk_spec_constant *, most);
  if (!constants || !list) return;
  IntMap places = {{0}};
  uint32_t count = 0;
  for (uint32_t i = 0; i < most; i++) {
    constants[i] = reflect_constant(r, inst_at(r->module, r->folder.constants.items[i]));
    uint32_t *place =
        int_map_at(r->scratch, &places, pair_key(constants[i].spec_id, constants[i].type->id));
    if (!place) return;
    if (*place) {
      chain(&list[*place - 1], &constants[i]);
    } else {
      list[count] = &constants[i];
      *place = ++count;
    }
  }
  r->shown->spec_constants = (const spvk_spec_constant *const *)list;
  r->shown->spec_constant_count = count;
}
