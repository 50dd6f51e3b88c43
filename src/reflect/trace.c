/* Follows pointers and handles from the variables that they come from to what is done with them. */
#include "reflect/usage.h"

typedef struct {
  uint32_t source;
  uint32_t sampler;    /* of a sampled image that is made of two parts: the sampler's source */
  const Type *type;    /* what it points to, or is */
  MemberNode *member;  /* where in a block that is, or NULL */
  bool is_descriptors; /* a whole array of them, not yet indexed */
} Origin;

typedef struct {
  Reflector *r;
  Usage *usage;
  uint32_t *origin_of; /* by slot: 1 more than an index in `origins`, or 0 */
  LIST(Origin) origins;
  uint32_t *access_of; /* by resource's source: 1 more than its latest index in Usage.settled */
  FunctionUsage *function;
  IntMap seen; /* the function's other effects */
  WordList phis;
} Tracer;

static bool is_parameter(const Tracer *t, uint32_t source) {
  return source > t->r->resources.count;
}

static Origin origin_of(const Tracer *t, uint32_t id) {
  const uint32_t index = t->origin_of[slot_of(t->r->module, id)];
  return index ? t->origins.items[index - 1] : (Origin){0};
}

static void set_origin(Tracer *t, uint32_t id, Origin origin) {
  if (origin.source && LIST_ADD(t->r->scratch, t->origins, origin))
    t->origin_of[slot_of(t->r->module, id)] = t->origins.count;
}

static void add_effect(Tracer *t, Effect effect) {
  const bool open = is_parameter(t, effect.source) ||
                    (effect.sort == EFFECT_SAMPLER && is_parameter(t, effect.value));
  uint32_t *seen =
      int_map_at(t->r->scratch, &t->seen, pair_key(effect.source << 2 | effect.sort, effect.value));
  if (!seen || *seen == effect.detail + 1 || !afford(t->r, 1)) return;
  *seen = effect.detail + 1;
  Effects *effects = open ? &t->usage->open : &t->usage->settled;
  LIST_ADD(t->r->scratch, *effects, effect);
}

static void add_source_access(Tracer *t, uint32_t source, uint32_t access) {
  const Effect effect = {source, EFFECT_ACCESS, access, 0};
  Effects *settled = &t->usage->settled;
  if (is_parameter(t, source))
    add_effect(t, effect);
  else if (t->access_of[source] > t->function->first)
    settled->items[t->access_of[source] - 1].value |= access;
  else if (LIST_ADD(t->r->scratch, *settled, effect))
    t->access_of[source] = settled->count;
}

static void add_access(Tracer *t, Origin origin, uint32_t access) {
  if (origin.member && access & ~(uint32_t)SPVK_ACCESS_DYNAMIC_INDEX)
    origin.member->all_used = true;
  add_source_access(t, origin.source, access);
  if (origin.sampler) add_source_access(t, origin.sampler, access);
}

static uint32_t constant_index(const Tracer *t, uint32_t id) {
  const Module *module = t->r->module;
  const Def *def = def_of(module, id);
  if (def->opcode == OpConstant && is_sized(&t->r->types.all[def->type], INT_SCALAR, 32))
    return inst_at(module, def->at).words[3];
  uint64_t value;
  if (!opcode_is(def->opcode, CLASS(CONSTANT))) return SPVK_NONE;
  return scalar_bits(value_of(&t->r->folder, id), &value) && value < SPVK_NONE ? (uint32_t)value
                                                                               : SPVK_NONE;
}

static void step_into(Tracer *t, Origin *origin, uint32_t index) {
  if (origin->is_descriptors && index == SPVK_NONE)
    add_source_access(t, origin->source, SPVK_ACCESS_DYNAMIC_INDEX);
  else if (origin->is_descriptors)
    add_effect(t, (Effect){origin->source, EFFECT_INDEX, index, 0});
  origin->is_descriptors = false;
  MemberNode *member = origin->member;
  if (member && origin->type->kind == STRUCT && index < member->shown.member_count)
    origin->member = &member->members[index];
  if (origin->member) origin->member->shown.used = true;
  origin->type = member_type(&t->r->types, origin->type, index);
}

static bool is_heap(const Tracer *t, uint32_t source) {
  return !is_parameter(t, source) && t->r->resources.items[source - 1].sort == RESOURCE_HEAP;
}

static void trace_access_chain(Tracer *t, Inst inst, uint32_t base_word, Origin origin) {
  const bool untyped = base_word == 4;
  const bool has_element = inst.opcode == OpPtrAccessChain ||
                           inst.opcode == OpInBoundsPtrAccessChain ||
                           inst.opcode == OpUntypedPtrAccessChainKHR ||
                           inst.opcode == OpUntypedInBoundsPtrAccessChainKHR;
  const Type *base = untyped ? type_named(&t->r->types, inst.words[3]) : origin.type;
  const uint32_t first = base_word + 1 + has_element;
  if (base != origin.type || inst.opcode == OpRawAccessChainNV) { /* not as the block says */
    if (origin.member) origin.member->all_used = true;
    origin.member = NULL;
    origin.type = base;
  }
  for (uint32_t word = first; word < inst.count && inst.opcode != OpRawAccessChainNV; word++)
    step_into(t, &origin, constant_index(t, inst.words[word]));
  if (is_heap(t, origin.source)) {
    const spvk_descriptor_type type = descriptor_type_of(t->r, origin.type, NO_STORAGE_CLASS);
    const uint32_t index = first < inst.count ? constant_index(t, inst.words[first]) : 0;
    if (type != SPVK_DESCRIPTOR_UNKNOWN)
      add_effect(t, (Effect){origin.source, EFFECT_HEAP, index, type});
  }
  set_origin(t, inst.words[2], origin);
}

/* What an image instruction asks of its sampler. */
static uint32_t sampling_access(Inst inst) {
  enum { NEEDS_NORMALIZED = ImageOperands_Bias | ImageOperands_ConstOffset | ImageOperands_Offset };
  switch (inst.opcode) {
  case OpImageSampleExplicitLod:
  case OpImageSparseSampleExplicitLod:
    return inst.words[5] & NEEDS_NORMALIZED ? SPVK_ACCESS_NORMALIZED : 0;
  case OpImageSampleDrefImplicitLod:
  case OpImageSampleDrefExplicitLod:
  case OpImageSampleProjDrefImplicitLod:
  case OpImageSampleProjDrefExplicitLod:
  case OpImageDrefGather:
  case OpImageSparseSampleDrefImplicitLod:
  case OpImageSparseSampleDrefExplicitLod:
  case OpImageSparseSampleProjDrefImplicitLod:
  case OpImageSparseSampleProjDrefExplicitLod:
  case OpImageSparseDrefGather: return SPVK_ACCESS_COMPARE | SPVK_ACCESS_NORMALIZED;
  case OpImageGather:
  case OpImageSparseGather: return SPVK_ACCESS_NORMALIZED;
  default: return opcode_is(inst.opcode, CLASS(IMAGE_SAMPLE)) ? SPVK_ACCESS_NORMALIZED : 0;
  }
}

/* Only plain one- and two-dimensional images can be sampled without normalized coordinates. */
static bool takes_only_normalized(const Type *type) {
  enum { DIM = 3, ARRAYED = 5 };
  const Type *image = type->element;
  return type->kind == SAMPLED_IMAGE && image->kind == IMAGE &&
         (image->words[DIM] > Dim_2D || image->words[ARRAYED]);
}

/* What an instruction that passes nothing on does to the operand at `word`. */
static uint32_t access_by(const Tracer *t, Inst inst, uint32_t word) {
  if (opcode_is(inst.opcode, CLASS(ATOMIC)))
    return SPVK_ACCESS_ATOMIC |
           (opcode_is(inst.opcode, CLASS(ATOMIC_LOAD)) ? SPVK_ACCESS_READ : 0) |
           (inst.opcode == OpAtomicLoad ? 0 : SPVK_ACCESS_WRITE);
  switch (inst.opcode) {
  case OpStore: return word == 1 ? SPVK_ACCESS_WRITE : ACCESS_UNTRACED;
  case OpCopyMemory:
  case OpCopyMemorySized:
  case OpImageWrite:
  case OpTensorWriteARM:
  case OpCooperativeMatrixStoreKHR:
  case OpCooperativeMatrixStoreNV:
  case OpCooperativeMatrixStoreTensorNV:
  case OpCooperativeVectorStoreNV: return word == 1 ? SPVK_ACCESS_WRITE : SPVK_ACCESS_READ;
  case OpCooperativeVectorOuterProductAccumulateNV:
  case OpCooperativeVectorReduceSumAccumulateNV:
    return SPVK_ACCESS_ATOMIC | SPVK_ACCESS_READ | SPVK_ACCESS_WRITE;
  case OpImageQuerySizeLod:
  case OpImageQuerySize:
  case OpImageQueryLevels:
  case OpImageQuerySamples:
  case OpTensorQuerySizeARM:
  case OpUntypedArrayLengthKHR:
  case OpPtrEqual:
  case OpPtrNotEqual:
  case OpPtrDiff: return 0;
  case OpImageQueryLod: return SPVK_ACCESS_NORMALIZED;
  case OpPhi:
  case OpSelect:
  case OpReturnValue:
  case OpCompositeConstruct:
  case OpCompositeInsert: return ACCESS_UNTRACED;
  default:
    return SPVK_ACCESS_READ | sampling_access(inst) |
           (takes_only_normalized(type_of(&t->r->types, inst.words[word])) ? SPVK_ACCESS_NORMALIZED
                                                                           : 0);
  }
}

static void trace_sampled_image(Tracer *t, Inst inst) {
  Origin image = origin_of(t, inst.words[3]);
  const uint32_t sampler = origin_of(t, inst.words[4]).source;
  if (image.source && sampler) add_effect(t, (Effect){image.source, EFFECT_SAMPLER, sampler, 0});
  image.sampler = image.source ? sampler : 0;
  if (!image.source) image = origin_of(t, inst.words[4]);
  set_origin(t, inst.words[2], image);
}

/* Gives the result the operand's origin, if the instruction is one that passes it on. */
static bool pass_on(Tracer *t, Inst inst, uint32_t word, Origin origin) {
  switch (inst.opcode) {
  case OpLoad:
    if (!is_kind(origin.type, ARRAY | OPAQUE_TYPE | TENSOR) ||
        !(type_of(&t->r->types, inst.words[2])->contains & (OPAQUE_TYPE | TENSOR)))
      return false;
    break;
  case OpCompositeExtract:
    for (word = 4; word < inst.count; word++) step_into(t, &origin, inst.words[word]);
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
    break;
  case OpCopyObject: break;
  case OpFunctionCall: /* the callee's effects say what happens, but not to which members */
    if (origin.member) origin.member->all_used = true;
    return true;
  default:
    if (!opcode_is(inst.opcode, CLASS(ACCESS_CHAIN))) return false;
    trace_access_chain(t, inst, word, origin);
    return true;
  }
  set_origin(t, inst.words[2], origin);
  return true;
}

/* Only for an operand that has an origin. */
static NO_INLINE void trace_operand(Tracer *t, Inst inst, uint32_t word) {
  if (word == 1 && shape_of(inst.opcode)->result_word) return; /* a result type is no operand */
  if (is_ext_inst(inst.opcode) && set_is_non_semantic(def_of(t->r->module, inst.words[2])->ext_set))
    return;
  const Origin origin = t->origins.items[t->origin_of[slot_of(t->r->module, inst.words[word])] - 1];
  if (origin.member) origin.member->shown.used = true;
  add_access(t, origin, pass_on(t, inst, word, origin) ? 0 : access_by(t, inst, word));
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
      add_access(t, origin, effect.value);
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
             (Origin){.source = t->r->resources.count + number,
                      .type = held,
                      .is_descriptors = is_handle && is_kind(held, ARRAY)});
}

static ALWAYS_INLINE void trace_word(Tracer *t, Inst inst, uint32_t word) {
  if (t->origin_of[slot_of(t->r->module, inst.words[word])]) trace_operand(t, inst, word);
}

static void trace_operands(Tracer *t, Inst inst) {
  FOR_EACH_ID_WORD(word, t->r->module, inst) trace_word(t, inst, word);
}

/* The first instruction from `at` on that may have to be traced, or else `end`. Looking at one
 * word, whatever the opcode, is several times faster than trace_operands. */
static ALWAYS_INLINE uint32_t next_to_trace(const Tracer *t, uint32_t at, uint32_t end) {
  const Module *module = t->r->module;
  const uint32_t *origins = t->origin_of, dense_count = module->ids.dense_count;
  if (module->ids.slot_count > dense_count) return at;
  while (at < end) {
    const Inst inst = inst_at(module, at);
    if (UNLIKELY(inst.opcode >= DIRECT_OPCODES)) break;
    const uint32_t word = handle_word[inst.opcode];
    if (word == ANY_WORD) break;
    const uint32_t id = inst.words[word];
    if (origins[id < dense_count ? id : 0]) break;
    at += inst.count;
  }
  return at;
}

static void trace_function(Tracer *t, uint32_t index) {
  const Module *module = t->r->module;
  FunctionUsage *function = t->function = &t->usage->functions[index];
  function->first = t->usage->settled.count;
  function->first_open = t->usage->open.count;
  t->seen.nodes.count = t->phis.count = 0;
  uint32_t parameters = 0;
  const Span span = module->functions.items[index].span;
  for (uint32_t at = span.begin; (at = next_to_trace(t, at, span.end)) < span.end;) {
    const Inst inst = inst_at(module, at);
    at += inst.count;
    switch (inst.opcode) {
    case OpLoad:
    case OpAccessChain: trace_word(t, inst, 3); break;
    case OpStore:
      trace_word(t, inst, 1);
      trace_word(t, inst, 2);
      break;
    case OpPhi: LIST_ADD(t->r->scratch, t->phis, inst.at); break; /* its operands may come later */
    case OpFunctionParameter: trace_parameter(t, inst, ++parameters); break;
    default:
      trace_operands(t, inst);
      if (inst.opcode == OpFunctionCall) trace_call(t, inst);
    }
  }
  for (uint32_t i = 0; i < t->phis.count; i++) trace_operands(t, inst_at(module, t->phis.items[i]));
  function->count = t->usage->settled.count - function->first;
  function->open_count = t->usage->open.count - function->first_open;
  function->matters |= function->count > 0;
  if (function->count || !function->same_as) function->same_as = index;
}

void trace_resources(Reflector *r) {
  const Module *module = r->module;
  CallGraph calls;
  if (!r->resources.count || !calls_build(&calls, r->scratch, module)) return;
  Tracer t = {.r = r,
              .usage = r->usage = ARENA_NEW(r->scratch, Usage, 1),
              .origin_of = ARENA_NEW(r->scratch, uint32_t, module->ids.slot_count),
              .access_of = ARENA_NEW(r->scratch, uint32_t, r->resources.count + 1)};
  if (t.usage) t.usage->functions = ARENA_NEW(r->scratch, FunctionUsage, module->functions.count);
  for (uint32_t i = 0; i < r->resources.count && !has_failed(r); i++) {
    const Resource *resource = &r->resources.items[i];
    set_origin(&t, resource->id,
               (Origin){.source = i + 1,
                        .type = resource->type,
                        .member = resource->block,
                        .is_descriptors = resource->binding && is_kind(resource->type, ARRAY)});
  }
  for (uint32_t i = 0; i + 1 < module->functions.count && !has_failed(r); i++)
    trace_function(&t, calls.order[i]);
}
