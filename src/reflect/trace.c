/* Follows pointers and handles from the variables that they come from to what is done with them. */
#include "analysis/pointers.h"
#include "reflect/usage.h"

typedef struct {
  uint32_t source;
  uint32_t sampler;        /* of a sampled image that is made of two parts: the sampler's source */
  const Type *type;        /* what it points to, or is */
  MemberNode *member;      /* where in a block that is, or NULL */
  bool is_descriptors;     /* a whole array of them, not yet indexed */
  bool splits;             /* an input or output whose members are sources of their own */
  uint32_t implied_access; /* by any use of it */
} Origin;

/* The first two origins are empty. The second marks the types that hold a pointer or a handle. */
enum { NO_ORIGIN, HANDLE_TYPE, FIRST_ORIGIN };

typedef struct {
  Reflector *r;
  Usage *usage;
  uint32_t *origin_of; /* by slot, and for one slot more: an index in `origins` */
  LIST(Origin) origins;
  bool may_skip; /* handle_word is enough to tell which instructions matter */

  /* Of the present function. */
  FunctionUsage *function;
  uint32_t *access_of; /* by resource's source: a set of accesses, and ACCESS_NAMED */
  uint32_t *named;     /* the sources that have any */
  uint32_t named_count, parameter_count;
  IntMap seen; /* its other effects */
  WordList phis;
} Tracer;

enum { ACCESS_NAMED = ACCESS_UNTRACED >> 1 };

static bool is_parameter(const Tracer *t, uint32_t source) {
  return source > t->r->resources.count;
}

static ALWAYS_INLINE uint32_t *origin_index(const Tracer *t, uint32_t id) {
  return &t->origin_of[slot_of(t->r->module, id)];
}

static Origin origin_of(const Tracer *t, uint32_t id) {
  return t->origins.items[*origin_index(t, id)];
}

static ALWAYS_INLINE void set_origin(Tracer *t, uint32_t id, const Origin *origin) {
  if (LIST_ADD(t->r->scratch, t->origins, *origin)) *origin_index(t, id) = t->origins.count - 1;
}

static void add_effect(Tracer *t, Effect effect) {
  const bool open = is_parameter(t, effect.source) ||
                    (effect.sort == EFFECT_SAMPLER && is_parameter(t, effect.value));
  uint32_t *seen =
      int_map_at(t->r->scratch, &t->seen, pair_key(effect.source << 2 | effect.sort, effect.value));
  if (!seen || *seen == effect.detail + 1 || !afford(t->r, 1)) return;
  *seen = effect.detail + 1;
  EffectList *effects = open ? &t->usage->open : &t->usage->settled;
  LIST_ADD(t->r->scratch, *effects, effect);
}

static ALWAYS_INLINE void add_source_access(Tracer *t, uint32_t source, uint32_t access) {
  if (UNLIKELY(is_parameter(t, source))) {
    add_effect(t, (Effect){source, EFFECT_ACCESS, access, 0});
    return;
  }
  const uint32_t before = t->access_of[source], count = t->named_count;
  t->access_of[source] = before | access | ACCESS_NAMED;
  t->named[count] = source;
  t->named_count = count + !before;
}

static void settle_accesses(Tracer *t) {
  for (; t->named_count; t->named_count--) {
    const uint32_t source = t->named[t->named_count - 1];
    const uint32_t access = t->access_of[source] & ~(uint32_t)ACCESS_NAMED;
    LIST_ADD(t->r->scratch, t->usage->settled, (Effect){source, EFFECT_ACCESS, access, 0});
    t->access_of[source] = 0;
  }
}

static void add_access(Tracer *t, const Origin *origin, uint32_t access) {
  access |= origin->implied_access;
  if (origin->member && access & ~(uint32_t)SPVK_ACCESS_DYNAMIC_INDEX)
    origin->member->all_used = true;
  if (UNLIKELY(origin->sampler)) add_source_access(t, origin->sampler, access);
  add_source_access(t, origin->source, access);
}

static NO_INLINE uint32_t folded_index(const Tracer *t, uint32_t id) {
  uint64_t value;
  return scalar_bits(value_of(&t->r->folder, id), &value) && value < SPVK_NONE ? (uint32_t)value
                                                                               : SPVK_NONE;
}

static ALWAYS_INLINE uint32_t constant_index(const Tracer *t, uint32_t id) {
  const Module *module = t->r->module;
  const Def *def = def_of(module, id);
  if (def->opcode == OpConstant && is_sized(&t->r->types.all[def->type], INT_SCALAR, 32))
    return inst_at(module, def->at).words[3];
  return opcode_is(def->opcode, CLASS(CONSTANT)) ? folded_index(t, id) : SPVK_NONE;
}

static NO_INLINE void choose_descriptor(Tracer *t, uint32_t source, uint32_t index) {
  if (index == SPVK_NONE)
    add_source_access(t, source, SPVK_ACCESS_DYNAMIC_INDEX);
  else
    add_effect(t, (Effect){source, EFFECT_INDEX, index, 0});
}

static void choose_member(Tracer *t, Origin *origin, uint32_t index) {
  origin->splits = false;
  if (index >= origin->type->count) return;
  origin->source = t->r->resources.items[origin->source - 1].first_member + index + 1;
  add_source_access(t, origin->source, 0);
}

static ALWAYS_INLINE void step_into(Tracer *t, Origin *origin, uint32_t index) {
  if (UNLIKELY(origin->is_descriptors)) choose_descriptor(t, origin->source, index);
  origin->is_descriptors = false;
  if (UNLIKELY(origin->splits) && origin->type->kind == STRUCT) choose_member(t, origin, index);
  MemberNode *member = origin->member;
  if (member && origin->type->kind == STRUCT && index < member->shown.member_count)
    (origin->member = &member->members[index])->shown.used = true;
  origin->type = member_type(&t->r->types, origin->type, index);
}

static bool is_heap(const Tracer *t, uint32_t source) {
  return !is_parameter(t, source) && t->r->resources.items[source - 1].sort == RESOURCE_HEAP;
}

static NO_INLINE void add_heap_effect(Tracer *t, Inst chain, uint32_t first, Origin origin) {
  const spvk_descriptor_type type = descriptor_type_of(t->r, origin.type, NO_STORAGE_CLASS);
  const uint32_t index = first < chain.count ? constant_index(t, chain.words[first]) : 0;
  if (type != SPVK_DESCRIPTOR_UNKNOWN)
    add_effect(t, (Effect){origin.source, EFFECT_HEAP, index, type});
}

/* Follows an access chain's indices from the word `first`. */
static void follow_indices(Tracer *t, Inst chain, uint32_t first, const Origin *base) {
  Origin origin = *base;
  for (uint32_t word = first; word < chain.count; word++) {
    const bool index_matters = origin.type->kind == STRUCT || origin.is_descriptors;
    step_into(t, &origin, index_matters ? constant_index(t, chain.words[word]) : 0);
  }
  if (UNLIKELY(is_heap(t, origin.source))) add_heap_effect(t, chain, first, origin);
  set_origin(t, chain.words[2], &origin);
}

static void trace_access_chain(Tracer *t, Inst inst, Origin origin) {
  const bool is_raw = inst.opcode == OpRawAccessChainNV;
  const Type *base = is_untyped_chain(inst.opcode) ? indexed_type(&t->r->types, inst) : origin.type;
  if (base != origin.type || is_raw) { /* not as the block says */
    if (origin.member) origin.member->all_used = true;
    origin.member = NULL;
    origin.splits = false;
    origin.type = base;
  }
  follow_indices(t, inst, first_index_word(inst), &origin);
}

static void trace_sampled_image(Tracer *t, Inst inst) {
  Origin image = origin_of(t, inst.words[3]);
  const uint32_t sampler = origin_of(t, inst.words[4]).source;
  if (image.source && sampler) add_effect(t, (Effect){image.source, EFFECT_SAMPLER, sampler, 0});
  image.sampler = image.source ? sampler : 0;
  if (!image.source) image = origin_of(t, inst.words[4]);
  if (image.source) set_origin(t, inst.words[2], &image);
}

/* Gives the result the operand's origin, if the instruction is one that passes it on. */
static bool pass_on(Tracer *t, Inst inst, Origin origin) {
  switch (inst.opcode) {
  case OpCompositeExtract:
    for (uint32_t word = 4; word < inst.count; word++) step_into(t, &origin, inst.words[word]);
    break;
  case OpArrayLength: step_into(t, &origin, inst.words[4]); return true;
  case OpSampledImage: trace_sampled_image(t, inst); return true;
  case OpImage: origin.sampler = 0; break;
  case OpBitcast:
  case OpBufferPointerEXT:
  case OpUntypedImageTexelPointerEXT:
  case OpImageTexelPointer:
    if (origin.member) origin.member->all_used = true;
    origin.member = NULL;
    origin.splits = false;
    break;
  case OpCopyObject: break;
  case OpFunctionCall: /* the callee's effects say what happens, but not to which members */
    if (origin.member) origin.member->all_used = true;
    return true;
  default:
    if (!opcode_is(inst.opcode, CLASS(ACCESS_CHAIN))) return false;
    trace_access_chain(t, inst, origin);
    return true;
  }
  set_origin(t, inst.words[2], &origin);
  return true;
}

/* Only for an operand that has an origin. */
static NO_INLINE void trace_operand(Tracer *t, Inst inst, uint32_t word) {
  if (word == 1 && shape_of(inst.opcode)->result_word) return; /* a result type is no operand */
  if (is_ext_inst(inst.opcode) && set_only_describes(def_of(t->r->module, inst.words[2])->ext_set))
    return;
  const Origin origin = origin_of(t, inst.words[word]);
  if (origin.member) origin.member->shown.used = true;
  add_access(t, &origin, pass_on(t, inst, origin) ? 0 : access_by(&t->r->types, inst, word));
}

static Origin argument_origin(const Tracer *t, Inst call, uint32_t source) {
  if (!is_parameter(t, source)) return (Origin){.source = source};
  const uint32_t word = 3 + source - t->r->resources.count;
  return word < call.count ? origin_of(t, call.words[word]) : (Origin){0};
}

static void trace_call(Tracer *t, Inst call) {
  const FunctionUsage *callee = &t->usage->functions[function_index(t->r->module, call.words[3])];
  if (callee->matters) /* 0 once there are several */
    t->function->same_as =
        !t->function->matters || t->function->same_as == callee->same_as ? callee->same_as : 0;
  t->function->matters |= callee->matters;
  for (uint32_t i = 0; i < callee->open_count && afford(t->r, 1); i++) {
    Effect effect = t->usage->open.items[callee->first_open + i];
    const Origin origin = argument_origin(t, call, effect.source);
    effect.source = origin.source;
    if (effect.sort == EFFECT_SAMPLER) effect.value = argument_origin(t, call, effect.value).source;
    if (!origin.source || (effect.sort == EFFECT_SAMPLER && !effect.value)) continue;
    if (effect.sort == EFFECT_ACCESS)
      add_access(t, &origin, effect.value);
    else
      add_effect(t, effect);
  }
}

static void trace_parameter(Tracer *t, Inst inst, uint32_t number) {
  const Type *type = type_of(&t->r->types, inst.words[2]);
  const Type *held = is_kind(type, POINTER) ? type->element : type;
  const bool is_handle = held->contains & (OPAQUE_TYPE | TENSOR);
  if (!is_handle && (!is_kind(type, POINTER) || type->storage_class == StorageClass_Function))
    return;
  set_origin(t, inst.words[2],
             &(Origin){.source = t->r->resources.count + number,
                       .type = held,
                       .is_descriptors = is_handle && is_kind(held, ARRAY)});
}

static ALWAYS_INLINE void trace_word(Tracer *t, Inst inst, uint32_t word) {
  if (*origin_index(t, inst.words[word]) >= FIRST_ORIGIN) trace_operand(t, inst, word);
}

static NO_INLINE void trace_operands(Tracer *t, Inst inst) {
  FOR_EACH_ID_WORD(word, t->r->module, inst) trace_word(t, inst, word);
}

/* Notes that the pointer at a word is used, and gives its origin, or NULL. */
static ALWAYS_INLINE const Origin *use_pointer(const Tracer *t, Inst inst, uint32_t word) {
  const uint32_t index = *origin_index(t, inst.words[word]);
  if (index < FIRST_ORIGIN) return NULL;
  const Origin *origin = &t->origins.items[index];
  if (origin->member) origin->member->shown.used = true;
  return origin;
}

static ALWAYS_INLINE void trace_load(Tracer *t, Inst inst) {
  const Origin *origin = use_pointer(t, inst, 3);
  if (!origin) return;
  const bool gives_handle = is_kind(origin->type, ARRAY | OPAQUE_TYPE | TENSOR) &&
                            type_of(&t->r->types, inst.words[2])->contains & (OPAQUE_TYPE | TENSOR);
  if (gives_handle) *origin_index(t, inst.words[2]) = (uint32_t)(origin - t->origins.items);
  add_access(t, origin, gives_handle ? 0 : SPVK_ACCESS_READ);
}

static NO_INLINE void trace_instruction(Tracer *t, const uint32_t *words) {
  const Inst inst = inst_at(t->r->module, (uint32_t)(words - t->r->module->binary.words));
  const Origin *origin;
  if (inst.opcode == OpLoad) {
    trace_load(t, inst);
  } else if (inst.opcode == OpAccessChain || inst.opcode == OpInBoundsAccessChain) {
    if (!(origin = use_pointer(t, inst, 3))) return;
    add_access(t, origin, 0);
    follow_indices(t, inst, 4, origin);
  } else if (inst.opcode == OpStore && t->may_skip) {
    if ((origin = use_pointer(t, inst, 1))) add_access(t, origin, SPVK_ACCESS_WRITE);
  } else if (inst.opcode == OpPhi) {
    LIST_ADD(t->r->scratch, t->phis, inst.at); /* its operands may come later */
  } else if (inst.opcode == OpFunctionParameter) {
    trace_parameter(t, inst, ++t->parameter_count);
  } else {
    trace_operands(t, inst);
    if (inst.opcode == OpFunctionCall) trace_call(t, inst);
  }
}

/* Looking at one word, whatever the opcode, is several times faster than trace_operands. */
static NO_INLINE void trace_span(Tracer *t, Span span) {
  const Module *module = t->r->module;
  const uint32_t *origins = t->origin_of, *start = module->binary.words, *end = start + span.end;
  const uint32_t no_slot = module->ids.slot_count, known = t->may_skip ? DIRECT_OPCODES : 0;
  for (const uint32_t *words = start + span.begin; words < end; words += words[0] >> 16) {
    const uint32_t opcode = words[0] & 0xFFFF;
    if (LIKELY(opcode < known && handle_word[opcode] != ANY_WORD)) {
      const uint32_t id = words[handle_word[opcode]];
      if (LIKELY(!origins[id < no_slot ? id : no_slot])) continue;
    }
    trace_instruction(t, words);
  }
}

static void trace_function(Tracer *t, uint32_t index) {
  const Module *module = t->r->module;
  FunctionUsage *function = t->function = &t->usage->functions[index];
  function->first = t->usage->settled.count;
  function->first_open = t->usage->open.count;
  t->seen.nodes.count = t->phis.count = t->parameter_count = 0;
  trace_span(t, module->functions.items[index].span);
  for (uint32_t i = 0; i < t->phis.count; i++) trace_operands(t, inst_at(module, t->phis.items[i]));
  settle_accesses(t);
  function->count = t->usage->settled.count - function->first;
  function->open_count = t->usage->open.count - function->first_open;
  function->matters |= function->count > 0;
  if (function->count || !function->same_as) function->same_as = index;
}

static bool may_store_handle(const Type *pointer) {
  const Type *held = pointer->element;
  return is_kind(pointer, POINTER) && pointer->storage_class != StorageClass_UniformConstant &&
         (pointer->kind == UNTYPED_POINTER || held->contains & (OPAQUE_TYPE | TENSOR) ||
          held->traits & HAS_LOGICAL_POINTER);
}

/* False if handle_word is not enough: some ids have no slots of their own, or an OpStore might
 * store a pointer or a handle. */
static bool mark_handle_types(Tracer *t) {
  const Module *module = t->r->module;
  if (module->ids.slot_count > module->ids.dense_count) return false;
  enum { HANDLES = OPAQUE_TYPE | TENSOR | POINTER };
  const Type *first = t->r->types.all + 1, *end = t->r->types.all + module->types.count;
  bool may_be_stored = false;
  for (const Type *type = first; type < end; type++) {
    t->origin_of[type->id] = type->contains & HANDLES ? HANDLE_TYPE : NO_ORIGIN;
    if (UNLIKELY((type->element->contains & HANDLES) | (type->kind & UNTYPED_POINTER)))
      may_be_stored |= may_store_handle(type);
  }
  return !may_be_stored;
}

/* A global variable may start as a pointer to a resource, and then stands for all that is done
 * through it. */
static COLD void trace_initializers(Tracer *t) {
  const Module *module = t->r->module;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Inst variable = inst_at(module, module->variables.items[i]);
    const uint32_t word = variable.opcode == OpVariable ? 4 : 5;
    if (word >= variable.count) continue;
    const Origin first = origin_of(t, variable.words[word]);
    if (first.source && !origin_of(t, variable.words[2]).source)
      set_origin(t, variable.words[2],
                 &(Origin){.source = first.source,
                           .type = t->r->types.all,
                           .member = first.member,
                           .implied_access = ACCESS_UNTRACED});
  }
}

/* Usage, and the room that its lists start with. */
typedef struct {
  Usage usage;
  Effect settled[32];
  SortEntry gathered[32];
  uint32_t pending[8];
} UsageRoom;

static Usage *start_usage(Reflector *r) {
  UsageRoom *room = ARENA_RAW(r->scratch, UsageRoom, 1);
  if (!room) return NULL;
  Usage *usage = &room->usage;
  *usage = (Usage){.functions = ARENA_NEW(r->scratch, FunctionUsage, r->module->functions.count)};
  LIST_START(usage->settled, room->settled);
  LIST_START(usage->gathered, room->gathered);
  LIST_START(usage->pending, room->pending);
  return usage;
}

void trace_resources(Reflector *r) {
  const Module *module = r->module;
  const uint32_t count = r->resources.count;
  CallGraph calls = {0};
  if (!count || (module->calls.count && !calls_build(&calls, r->scratch, module))) return;
  Origin room[64];
  Tracer t = {.r = r,
              .usage = r->usage = start_usage(r),
              .origin_of = ARENA_NEW(r->scratch, uint32_t, module->ids.slot_count + 1),
              .origins = {room, FIRST_ORIGIN, COUNT_OF(room)},
              .access_of = ARENA_NEW(r->scratch, uint32_t, count + 1),
              .named = ARENA_RAW(r->scratch, uint32_t, count + 1)};
  if (has_failed(r)) return;
  room[NO_ORIGIN] = room[HANDLE_TYPE] = (Origin){0};
  t.may_skip = mark_handle_types(&t);
  t.usage->origin_of = t.origin_of;
  for (uint32_t i = 0; i < count && r->resources.items[i].type; i++) {
    const Resource *resource = &r->resources.items[i];
    set_origin(&t, resource->id,
               &(Origin){.source = i + 1,
                         .type = resource->type,
                         .member = resource->block,
                         .is_descriptors = resource->binding && is_kind(resource->type, ARRAY),
                         .splits = resource->first_member != 0});
  }
  if (!t.may_skip) trace_initializers(&t);
  for (uint32_t i = 1; i < module->functions.count && !has_failed(r); i++)
    trace_function(&t, calls.order ? calls.order[i - 1] : i);
}

/* The first origins are those of the variables, in their order. */
Resource *resource_of(const Reflector *r, uint32_t id) {
  if (!r->usage || !r->usage->origin_of) return NULL;
  const uint32_t index = r->usage->origin_of[slot_of(r->module, id)] - FIRST_ORIGIN;
  return index < r->resources.count && r->resources.items[index].id == id && id
             ? &r->resources.items[index]
             : NULL;
}
